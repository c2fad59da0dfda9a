package dev.turnbook.quality.review;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.turnbook.query.conversation.FilterMatch;
import dev.turnbook.query.conversation.FilterMatches;
import dev.turnbook.query.conversation.IndexedFilter;
import dev.turnbook.query.conversation.SnippetFinder;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ChatRows;
import dev.turnbook.query.readmodel.ChatScores;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.shared.identity.Disclosing;
import dev.turnbook.shared.identity.Disclosure;
import dev.turnbook.shared.score.MessagePin;
import dev.turnbook.shared.score.Score;
import dev.turnbook.shared.score.Target;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.springframework.stereotype.Component;

/** Compares the authors of a score, pair by pair, over the conversations that a filter finds. */
@Component
public record Agreements(ReadModel readModel, SnippetFinder snippets, LabelSets labels) {
  private static final int MAX_PAIRS = 50;

  /**
   * Each pair of authors who scored a subject in common, the most shared subjects first.
   *
   * @param truncated whether further pairs were left out
   */
  public record Report(String score, List<Agreement> pairs, boolean truncated)
      implements Disclosing {
    @Override
    public void disclose(Disclosure disclosure) {
      pairs.stream()
          .flatMap(pair -> pair.disagreements().stream())
          .forEach(each -> disclosure.conversation(each.conversationId()));
    }
  }

  /** Two authors' scores of one subject. */
  private record Meeting(ChatHeader chat, Score ofA, Score ofB) {}

  public Report of(String workspace, AgreementQuery query) {
    Map<List<String>, AgreementTally> tallies = new LinkedHashMap<>();
    boolean truncated = false;
    PassOrFail mapping = new PassOrFail(labels.of(workspace).sets());
    String judge = query.judge();
    BiFunction<FilterMatch, ChatRows, List<Meeting>> reader =
        (match, rows) ->
            judge == null
                ? meetings(query, match.header(), rows)
                : withJudge(judge, query, mapping, match.header(), rows);
    var matches =
        FilterMatches.all(readModel, snippets, IndexedFilter.of(workspace, query.filter()));
    while (matches.hasMore()) {
      for (Meeting meeting : Iterables.concat(matches.next(reader))) {
        String a = requireNonNull(meeting.ofA.author());
        String b = requireNonNull(meeting.ofB.author());
        if (tallies.size() == MAX_PAIRS && !tallies.containsKey(List.of(a, b))) {
          truncated = true;
        } else {
          tallies
              .computeIfAbsent(List.of(a, b), pair -> new AgreementTally(a, b))
              .add(
                  meeting.chat.id(),
                  requireNonNull(meeting.chat.externalId()),
                  meeting.ofA,
                  meeting.ofB);
        }
      }
    }
    return new Report(
        query.score(),
        tallies.values().stream()
            .map(AgreementTally::result)
            .sorted(Comparator.comparingLong(Agreement::shared).reversed())
            .toList(),
        truncated);
  }

  private static List<Meeting> withJudge(
      String judge, AgreementQuery query, PassOrFail mapping, ChatHeader chat, ChatRows rows) {
    ChatScores scores = ChatScores.of(chat, rows);
    return PassOrFail.verdict(scores, judge).stream()
        .flatMap(
            verdict ->
                PassOrFail.reviews(scores, query.score()).stream()
                    .filter(review -> query.b() == null || query.b().equals(review.author()))
                    .map(review -> new Meeting(chat, mapping.of(verdict), mapping.of(review))))
        .toList();
  }

  private static List<Meeting> meetings(AgreementQuery query, ChatHeader chat, ChatRows rows) {
    Map<List<?>, Map<String, Score>> bySubject = new LinkedHashMap<>();
    for (ChatScores.Posted posted : ChatScores.of(chat, rows).posted()) {
      Score score = posted.score();
      if (score.name().equals(query.score())) {
        bySubject
            .computeIfAbsent(subjectOf(posted, chat, rows), subject -> new TreeMap<>())
            .put(requireNonNull(score.author()), score);
      }
    }
    List<Meeting> meetings = new ArrayList<>();
    for (Map<String, Score> byAuthor : bySubject.values()) {
      for (var first : byAuthor.entrySet()) {
        for (var second : byAuthor.entrySet()) {
          if (query.asksFor(first.getKey(), second.getKey())) {
            meetings.add(new Meeting(chat, first.getValue(), second.getValue()));
          }
        }
      }
    }
    return meetings;
  }

  /**
   * Equal for scores of the same thing. A trace's only turn can be named with or without its index,
   * and a message can have been read at different versions.
   */
  private static List<?> subjectOf(ChatScores.Posted posted, ChatHeader chat, ChatRows rows) {
    MessagePin pin = posted.pin();
    if (pin != null) {
      return List.of(pin.index(), pin.print());
    }
    Target target = posted.score().target();
    String traceId = target.traceId();
    boolean isOnlyTurn =
        traceId != null
            && target.equals(Target.turn(traceId, null))
            && rows.trace(chat.id(), traceId).filter(row -> row.turns().size() == 1).isPresent();
    return List.of(isOnlyTurn ? Target.turn(requireNonNull(traceId), 0) : target);
  }
}
