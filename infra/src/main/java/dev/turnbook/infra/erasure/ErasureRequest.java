package dev.turnbook.infra.erasure;

import dev.turnbook.command.body.JsonBody;
import dev.turnbook.query.model.Facets;
import dev.turnbook.reader.label.Label;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.ExternalIds;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;

/** Whose chats to erase: exactly one of the first three. */
record ErasureRequest(
    @Nullable String externalId,
    @Nullable String userId,
    Map.@Nullable Entry<String, String> metadata,
    boolean dryRun) {
  static ErasureRequest read(InputStream body, HttpHeaders headers) {
    JsonBody json = JsonBody.read(body, headers, "externalId", "userId", "metadata", "dryRun");
    if (Stream.of("externalId", "userId", "metadata").filter(json::has).count() != 1) {
      throw Refusal.invalid("The body must have exactly one of externalId, userId and metadata");
    }
    return new ErasureRequest(
        id(json, "externalId"),
        id(json, "userId"),
        json.has("metadata") ? json.pair("metadata") : null,
        json.flag("dryRun"));
  }

  /** The user's id in each form in which it may be stored; none unless a user is named. */
  Set<String> userIds(UnaryOperator<String> mask) {
    return userId == null ? Set.of() : forms(userId, mask);
  }

  /** What the read model knows the matching chats by. */
  List<String> facets(Facets facet, UnaryOperator<String> mask) {
    return metadata == null
        ? userIds(mask).stream()
            .flatMap(id -> Stream.of(facet.label(Label.USER_ID, id), facet.userOfUnlistedChat(id)))
            .toList()
        : forms(metadata.getValue(), mask).stream()
            .map(value -> facet.metadata(metadata.getKey(), value))
            .toList();
  }

  private static Set<String> forms(String value, UnaryOperator<String> mask) {
    return Set.copyOf(List.of(value, mask.apply(value)));
  }

  private static @Nullable String id(JsonBody json, String field) {
    return json.has(field) ? ExternalIds.require(field, json.text(field)) : null;
  }
}
