package dev.turnbook.query.readmodel;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a summary says of a chat's joined turns.
 *
 * @param failed whether any turn failed
 * @param differs whether any turn differs from the imported transcript
 * @param entries how many its {@link LayoutEntry layout} has; none without a transcript
 * @param labels earliest first
 */
public record TurnSummary(
    long turns,
    boolean failed,
    boolean differs,
    int entries,
    @Nullable Instant firstTurnAt,
    List<LabelUse> labels) {
  public static final TurnSummary EMPTY = new TurnSummary(0, false, false, 0, null, List.of());
}
