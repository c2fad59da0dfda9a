package dev.turnbook.infra.erasure;

import static java.util.Objects.requireNonNull;

import dev.turnbook.query.model.Facets;
import dev.turnbook.reader.label.Label;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.ExternalIds;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whose chats to erase: exactly one of the first three. */
record ErasureRequest(
    @Nullable String externalId,
    @Nullable String userId,
    @Nullable Map<String, String> metadata,
    @Nullable Boolean dryRun) {
  ErasureRequest {
    if (Stream.of(externalId, userId, metadata).filter(Objects::nonNull).count() != 1) {
      throw Refusal.invalid("The body must have exactly one of externalId, userId and metadata");
    }
    if (metadata != null && (metadata.size() != 1 || metadata.containsValue(null))) {
      throw Refusal.invalid("metadata must have exactly one key, with a value");
    }
    Optional.ofNullable(externalId).ifPresent(id -> ExternalIds.require("externalId", id));
    Optional.ofNullable(userId).ifPresent(id -> ExternalIds.require("userId", id));
  }

  /** What the read model knows the matching chats by. */
  List<String> facets(Facets facet) {
    return userId != null
        ? List.of(facet.label(Label.USER_ID, userId), facet.userOfUnlistedChat(userId))
        : requireNonNull(metadata).entrySet().stream()
            .map(entry -> facet.metadata(entry.getKey(), entry.getValue()))
            .toList();
  }
}
