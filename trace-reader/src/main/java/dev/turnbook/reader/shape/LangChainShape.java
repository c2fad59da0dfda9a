package dev.turnbook.reader.shape;

import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** LangChain's messages: serialised constructors, dumped objects, and role and text in a pair. */
final class LangChainShape implements Shape {
  private static final Set<String> ROLES = Set.of("human", "ai", "tool", "system", "function");
  private static final Set<String> PAIR_ROLES =
      Set.of("human", "ai", "user", "assistant", "system");

  @Override
  public @Nullable JsonNode unwrap(JsonNode value) {
    if (value.isArray()) {
      String role = value.path(0).stringValue("");
      return value.size() == 2 && PAIR_ROLES.contains(role)
          ? Pieces.message(role, value.path(1))
          : null;
    }
    return value.path("generations").isArray()
        ? firstGeneration(value.path("generations"))
        : message(value);
  }

  /** Null unless the value is one message. */
  static @Nullable JsonNode message(JsonNode value) {
    JsonNode path = value.path("id");
    boolean constructor = value.has("lc") && path.isArray();
    String kind = constructor ? path.path(path.size() - 1).stringValue("") : Pieces.type(value);
    String role = kind.replace("Chunk", "").replace("Message", "").toLowerCase(Locale.ROOT);
    JsonNode fields = value.has("content") ? value : Pieces.first(value, "kwargs", "data");
    if (!ROLES.contains(role) || !fields.has("content")) {
      return null;
    }
    ObjectNode message = Pieces.message(role, fields.path("content"));
    JsonNode calls = fields.path("tool_calls");
    message.set(
        "tool_calls",
        calls.isEmpty() ? Pieces.first(fields.path("additional_kwargs"), "tool_calls") : calls);
    message.set("tool_call_id", Pieces.first(fields, "tool_call_id"));
    message.set("status", Pieces.first(fields, "status"));
    return message;
  }

  private static JsonNode firstGeneration(JsonNode generations) {
    JsonNode first =
        generations.path(0).isArray() ? generations.path(0).path(0) : generations.path(0);
    return first.path("message").isObject()
        ? first.path("message")
        : Pieces.message("ai", Pieces.first(first, "text"));
  }
}
