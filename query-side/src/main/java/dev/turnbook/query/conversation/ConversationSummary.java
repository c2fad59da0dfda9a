package dev.turnbook.query.conversation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonRawValue;
import dev.turnbook.query.price.PricedUsage;
import dev.turnbook.query.price.Prices;
import dev.turnbook.query.readmodel.ChatDocument;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ChatRows;
import dev.turnbook.query.readmodel.MessageSource;
import dev.turnbook.query.signals.SignalKind;
import dev.turnbook.reader.label.Label;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A conversation as lists show it.
 *
 * @param metadata JSON, as imported
 * @param attention how much its signals make it worth reading, from 0 to 1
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
    double attention,
    List<SignalKind> signalKinds,
    PricedUsage usage) {

  public static ConversationSummary of(ChatHeader header, ChatRows rows, Prices prices) {
    Optional<byte[]> metadata =
        header.transcript() == null
            ? Optional.empty()
            : rows.document(header.id(), ChatDocument.METADATA);
    return new ConversationSummary(
        header.id(),
        requireNonNull(header.externalId()),
        requireNonNull(header.source()),
        header.transcriptExpired(),
        header.version(),
        header.startedAt(),
        header.updatedAt(),
        metadata.map(json -> new String(json, UTF_8)).orElse("{}"),
        header.labels().get(Label.USER_ID),
        header.labels().get(Label.AGENT_NAME),
        header.labels().get(Label.AGENT_VERSION),
        header.labels().get(Label.ENVIRONMENT),
        header.labels().get(Label.CHANNEL),
        header.labels().get(Label.INTENT),
        header.turnSummary().turns(),
        header.turnSummary().failed(),
        header.turnSummary().differs(),
        header.signals().attention(),
        header.signals().kinds(),
        ChatUsage.of(header, rows, prices));
  }
}
