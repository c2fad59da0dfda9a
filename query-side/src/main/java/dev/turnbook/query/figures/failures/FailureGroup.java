package dev.turnbook.query.figures.failures;

import dev.turnbook.shared.identity.Disclosing;
import dev.turnbook.shared.identity.Disclosure;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The failures of one kind and name whose errors read alike.
 *
 * @param kind a kind of step, or {@code turn} for a turn that failed outside its steps
 * @param pattern the error without its variable parts
 * @param examples from the latest turns, latest first
 */
public record FailureGroup(
    String id,
    String kind,
    String name,
    String pattern,
    long count,
    long conversations,
    Instant firstSeen,
    Instant lastSeen,
    List<Example> examples)
    implements Disclosing {

  /**
   * One of the failures.
   *
   * @param traceId absent on a tool call that only a transcript shows
   * @param spanId absent on a tool call recovered from the model's messages
   * @param error the start of it, as sent
   */
  public record Example(
      String conversationId,
      String externalId,
      @Nullable String traceId,
      @Nullable String spanId,
      Instant at,
      String error) {}

  @Override
  public void disclose(Disclosure disclosure) {
    examples.forEach(example -> disclosure.conversation(example.conversationId()));
  }
}
