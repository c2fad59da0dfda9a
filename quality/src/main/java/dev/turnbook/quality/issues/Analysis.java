package dev.turnbook.quality.issues;

import dev.turnbook.shared.identity.Disclosing;
import dev.turnbook.shared.identity.Disclosure;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a model wrote about an issue, on request.
 *
 * @param askedBy with {@code keyId}, the actor who asked
 * @param conversations the ids of those that the model read
 * @param evidence those of its quotes that their conversations have
 */
public record Analysis(
    String cause,
    String quickFix,
    String lastingFix,
    List<Quote> evidence,
    List<String> conversations,
    String model,
    String askedBy,
    String keyId,
    Instant askedAt)
    implements Disclosing {

  /** Words of one of the conversations, and their place as in an {@link Evidence}. */
  public record Quote(
      String conversationId,
      @Nullable Integer messageIndex,
      String quote,
      @Nullable String traceId,
      @Nullable String spanId) {}

  /** For an access request, which must not hand out other people's words. */
  Analysis onlyOf(String conversation) {
    return new Analysis(
        cause,
        quickFix,
        lastingFix,
        evidence.stream().filter(quote -> quote.conversationId.equals(conversation)).toList(),
        List.of(conversation),
        model,
        askedBy,
        keyId,
        askedAt);
  }

  @Override
  public void disclose(Disclosure disclosure) {
    conversations.forEach(disclosure::conversation);
  }
}
