package dev.turnbook.quality.runs;

import dev.turnbook.command.http.body.JsonBody;
import dev.turnbook.quality.suites.CaseRequest;
import dev.turnbook.query.figures.facts.GroupKeys;
import dev.turnbook.shared.failure.Refusal;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A message to the agent, and its reply. Its JSON is a stored format.
 *
 * @param reply absent, like the latency, where the agent gave none
 */
public record Exchange(String message, @Nullable String reply, @Nullable Integer latencyMs) {
  private static final int STORED_CHARS = 20_000;

  /** Reads a request's {@code turns}. */
  static List<Exchange> readAll(JsonBody body) {
    if (body.value("turns").size() > CaseRequest.MAX_MESSAGES) {
      throw Refusal.invalid("turns may hold at most " + CaseRequest.MAX_MESSAGES);
    }
    return body.objects("turns", "message", "reply", "latencyMs").stream()
        .map(
            turn ->
                turn.has("reply")
                    ? new Exchange(
                        turn.text("message"),
                        turn.text("reply"),
                        turn.integer("latencyMs", 0, Integer.MAX_VALUE))
                    : new Exchange(turn.text("message"), null, null))
        .toList();
  }

  /** As it is stored, and as a model reads it. */
  Exchange kept(UnaryOperator<String> mask) {
    return new Exchange(
        GroupKeys.shortened(mask.apply(message), STORED_CHARS),
        reply == null ? null : GroupKeys.shortened(mask.apply(reply), STORED_CHARS),
        latencyMs);
  }
}
