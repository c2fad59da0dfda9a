package dev.turnbook.application.privacy;

import static java.util.Objects.requireNonNull;

import dev.turnbook.command.http.body.Body;
import dev.turnbook.command.http.body.JsonBody;
import dev.turnbook.command.privacy.subject.SubjectIndex;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.ExternalIds;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whose chats to erase: exactly one of the first three. */
record ErasureRequest(
    @Nullable String externalId,
    @Nullable String userId,
    Map.@Nullable Entry<String, String> metadata,
    boolean dryRun) {
  static ErasureRequest read(Body body) {
    JsonBody json = JsonBody.read(body, "externalId", "userId", "metadata", "dryRun");
    if (Stream.of("externalId", "userId", "metadata").filter(json::has).count() != 1) {
      throw Refusal.invalid("The body must have exactly one of externalId, userId and metadata");
    }
    return new ErasureRequest(
        id(json, "externalId"),
        id(json, "userId"),
        json.has("metadata") ? json.pair("metadata") : null,
        json.flag("dryRun"));
  }

  /** {@code forms} gives each form in which a value may be stored. Empty unless a user is named. */
  Set<String> userIds(Function<String, Set<String>> forms) {
    return userId == null ? Set.of() : forms.apply(userId);
  }

  List<SubjectIndex.Subject> subjects(Function<String, Set<String>> forms) {
    return metadata == null
        ? userIds(forms).stream().map(SubjectIndex.Subject::user).toList()
        : forms.apply(metadata.getValue()).stream()
            .flatMap(
                value ->
                    Stream.of(
                        SubjectIndex.Subject.metadata(metadata.getKey(), value),
                        SubjectIndex.Subject.number(metadata.getKey(), value)))
            .toList();
  }

  /** The name and value of the list's filter that asks for the same. */
  Map.Entry<String, String> asFilter() {
    if (metadata != null) {
      return Map.entry("metadata." + metadata.getKey(), metadata.getValue());
    }
    return userId != null
        ? Map.entry("userId", userId)
        : Map.entry("externalId", requireNonNull(externalId));
  }

  private static @Nullable String id(JsonBody json, String field) {
    return json.has(field) ? ExternalIds.require(field, json.id(field)) : null;
  }
}
