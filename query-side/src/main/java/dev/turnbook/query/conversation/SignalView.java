package dev.turnbook.query.conversation;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.base.Strings;
import dev.turnbook.query.readmodel.ChatSignals;
import dev.turnbook.query.readmodel.TurnKey;
import dev.turnbook.query.signals.Signal;
import dev.turnbook.query.signals.SignalKind;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A signal as the API shows it.
 *
 * @param subject the tool that it is about, if any
 * @param messageIndexes empty where the conversation shows no message of its turn
 * @param traceId the first trace of its turn, if it has one
 * @param at when its turn began
 * @param cause the id by which the list and the issues know its like; absent where a failure group
 *     or another signal counts the occurrence
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record SignalView(
    SignalKind kind,
    @Nullable String subject,
    List<Integer> messageIndexes,
    String detail,
    @Nullable Boolean recovered,
    @Nullable String traceId,
    Instant at,
    @Nullable String cause) {
  /** {@code firstMessage} is the index from which the signal counts its messages. */
  static SignalView of(ChatSignals.Placed placed, int firstMessage) {
    Signal signal = placed.signal();
    TurnKey turn = placed.turn();
    return new SignalView(
        signal.kind(),
        Strings.emptyToNull(signal.subject()),
        signal.messageIndexes().stream().map(index -> firstMessage + index).toList(),
        signal.detail(),
        signal.recovered(),
        turn == null ? null : turn.traceId(),
        Instant.ofEpochMilli(placed.atMillis()),
        signal.countsInIssue() ? signal.cause().id() : null);
  }
}
