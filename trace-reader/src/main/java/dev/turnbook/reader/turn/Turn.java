package dev.turnbook.reader.turn;

import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.message.Part;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One exchange with the agent, or the part of it that one trace holds. The read model stores this
 * record as JSON.
 *
 * @param reply the final reply, without what was said before a tool call
 * @param failed whether the outermost span failed
 * @param flags what could not be read
 * @param strayResults tool results that came without their calls, for {@link Turns#join}
 */
public record Turn(
    List<String> traceIds,
    Instant startedAt,
    Instant endedAt,
    @Nullable Message user,
    @Nullable Message reply,
    boolean failed,
    List<Step> steps,
    Usage usage,
    List<String> flags,
    TurnLink link,
    List<Part.ToolCallResponse> strayResults) {

  /** The id of a stray result that came without one. */
  static final String NO_ID = "";

  public boolean hasWords() {
    return user != null || reply != null;
  }
}
