package dev.turnbook.query.conversation;

import dev.turnbook.query.figures.facts.JudgeScores;
import dev.turnbook.query.figures.facts.TimeRange;
import dev.turnbook.query.readmodel.ChatScores;
import dev.turnbook.query.readmodel.ChatSignals;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.query.signals.Signal;
import dev.turnbook.shared.score.Score;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Says which signals or verdicts the id in a list's {@code cause} filter stands for. */
@Component
public record SignalCauses(ReadModel readModel) {
  /**
   * A signal of this cause. Empty for a failure's id, and once the workspace has no such signal.
   */
  public Optional<Signal> example(String workspace, String id) {
    long number = HexFormat.fromHexDigitsToLong(id);
    return readModel.read(
        rows ->
            rows.occurrences(workspace, number, TimeRange.ALL, 1).stream()
                .flatMap(latest -> rows.headerIn(workspace, latest.conversation()).stream())
                .flatMap(header -> ChatSignals.of(header, rows).stream())
                .map(ChatSignals.Placed::signal)
                .filter(signal -> signal.cause().number() == number)
                .findFirst());
  }

  /** The name of the judge whose failing verdicts have this cause. */
  public Optional<String> judge(String workspace, String id) {
    return readModel.read(
        rows ->
            rows
                .occurrences(workspace, HexFormat.fromHexDigitsToLong(id), TimeRange.ALL, 1)
                .stream()
                .flatMap(latest -> rows.headerIn(workspace, latest.conversation()).stream())
                .flatMap(
                    header ->
                        JudgeScores.failingOf(ChatScores.of(header, rows).all(), List.of(id))
                            .stream())
                .map(Score::name)
                .findFirst());
  }
}
