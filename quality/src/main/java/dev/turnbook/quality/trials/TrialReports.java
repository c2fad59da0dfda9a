package dev.turnbook.quality.trials;

import static java.util.Objects.requireNonNull;

import dev.turnbook.quality.judges.Judge;
import dev.turnbook.quality.review.AgreementTally;
import dev.turnbook.quality.review.LabelSets;
import dev.turnbook.quality.review.PassOrFail;
import dev.turnbook.query.price.WorkspacePrices;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ChatScores;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.shared.score.Score;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Sets a trial's verdicts beside the published ones and the reviewers' scores. */
@Component
public record TrialReports(
    TrialStore store, ReadModel readModel, LabelSets labels, WorkspacePrices prices) {
  private static final String REVIEWERS = "reviewers";

  private record Chat(ChatHeader header, ChatScores scores) {}

  public TrialReport of(Judge judge, Trial trial) {
    String name = trial.compareWith();
    PassOrFail mapping = new PassOrFail(labels.of(judge.workspace()).sets());
    AgreementTally tried = new AgreementTally("version " + trial.version(), REVIEWERS);
    AgreementTally live = new AgreementTally("published verdicts", REVIEWERS);
    List<TrialReport.Result> results = new ArrayList<>();
    long compared = 0;
    for (TrialStore.Row row : store.rows(trial.id())) {
      Chat chat = read(judge.workspace(), row.conversation()).orElse(null);
      if (chat == null) {
        continue;
      }
      String externalId = requireNonNull(chat.header.externalId());
      Score verdict = row.verdict();
      Score published = PassOrFail.verdict(chat.scores, judge.name()).orElse(null);
      List<Score> reviews = name == null ? List.of() : PassOrFail.reviews(chat.scores, name);
      boolean changed = false;
      if (verdict != null) {
        for (Score review : reviews) {
          tried.add(row.conversation(), externalId, mapping.of(verdict), mapping.of(review));
          if (published != null) {
            live.add(row.conversation(), externalId, mapping.of(published), mapping.of(review));
          }
        }
        if (published != null) {
          compared++;
          changed = !Objects.equals(verdict.label(), published.label());
        }
      }
      results.add(
          new TrialReport.Result(
              row.conversation(),
              externalId,
              verdict,
              verdict != null
                  && chat.header.activity().version() > requireNonNull(verdict.judgedVersion()),
              row.cause(),
              published == null ? null : published.label(),
              changed,
              reviews));
    }
    Spending spent =
        Spending.of(
            prices.of(judge.workspace()),
            judge.version(trial.version()),
            trial.calls(),
            trial.tokens(),
            trial.createdAt());
    return new TrialReport(
        trial,
        spent.cost(),
        compared,
        results.stream().filter(TrialReport.Result::changed).count(),
        name == null ? null : tried.result(),
        (name == null || compared == 0) ? null : live.result(),
        results);
  }

  private Optional<Chat> read(String workspace, String id) {
    return readModel.read(
        rows ->
            rows.headerIn(workspace, id)
                .filter(header -> header.externalId() != null)
                .map(header -> new Chat(header, ChatScores.of(header, rows))));
  }
}
