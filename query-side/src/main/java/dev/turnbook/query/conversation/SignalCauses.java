package dev.turnbook.query.conversation;

import dev.turnbook.query.figures.facts.TimeRange;
import dev.turnbook.query.readmodel.ChatSignals;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.query.signals.Signal;
import java.util.HexFormat;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Says which signals the id in a list's {@code cause} filter stands for. */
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
}
