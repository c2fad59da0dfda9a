package dev.turnbook.query.conversation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonRawValue;
import dev.turnbook.query.readmodel.ChatDocument;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.DocumentRows;
import dev.turnbook.query.readmodel.MessageSource;
import dev.turnbook.reader.label.Label;
import dev.turnbook.reader.turn.Usage;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A conversation as lists show it.
 *
 * @param metadata JSON, as imported
 */
public record ConversationSummary(
    String id,
    String externalId,
    MessageSource source,
    boolean transcriptExpired,
    long version,
    Instant startedAt,
    Instant updatedAt,
    @JsonRawValue String metadata,
    @Nullable String userId,
    @Nullable String agentName,
    @Nullable String agentVersion,
    @Nullable String environment,
    @Nullable String channel,
    @Nullable String intent,
    long turnCount,
    boolean failed,
    boolean differs,
    Usage usage) {

  public static ConversationSummary of(ChatHeader head, DocumentRows rows) {
    Optional<byte[]> metadata =
        head.transcript() == null
            ? Optional.empty()
            : rows.document(head.id(), ChatDocument.METADATA);
    return new ConversationSummary(
        head.id(),
        requireNonNull(head.externalId()),
        requireNonNull(head.source()),
        head.transcriptExpired(),
        head.version(),
        head.startedAt(),
        head.updatedAt(),
        metadata.map(json -> new String(json, UTF_8)).orElse("{}"),
        head.labels().get(Label.USER_ID),
        head.labels().get(Label.AGENT_NAME),
        head.labels().get(Label.AGENT_VERSION),
        head.labels().get(Label.ENVIRONMENT),
        head.labels().get(Label.CHANNEL),
        head.labels().get(Label.INTENT),
        head.overview().turns(),
        head.overview().failed(),
        head.overview().differs(),
        head.tally().usage());
  }
}
