package dev.turnbook.query.readmodel;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.turnbook.shared.identity.Disclosing;
import dev.turnbook.shared.identity.Disclosure;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One event, with no user content, so that it can stay after an erasure.
 *
 * @param actor the key's name
 * @param hash the event's hash when it was projected, against which the event log can be checked
 *     later
 */
public record HistoryRow(
    String conversation,
    long version,
    String workspace,
    String type,
    Instant at,
    String actor,
    String keyId,
    String hash,
    Details details)
    implements Disclosing {
  /**
   * What only some types of event have.
   *
   * @param spans how many of the trace's spans the chat has after the event
   * @param payloads how many payloads were deleted
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Details(
      @Nullable String traceId,
      @Nullable Integer spans,
      @Nullable String reason,
      @Nullable Integer payloads) {
    public static final Details NONE = new Details(null, null, null, null);
  }

  /** Text that sorts before the {@link #order} of every row of this time or later. */
  public static String orderAt(Instant time) {
    return String.format(Locale.ROOT, "%018d", Math.max(0, ListPosition.micros(time)));
  }

  /** Text that sorts rows by time, and is never the same for two. */
  public String order() {
    return String.format(Locale.ROOT, "%s %s %012d", orderAt(at), conversation, version);
  }

  @Override
  public void disclose(Disclosure disclosure) {
    disclosure.conversation(conversation);
  }
}
