package dev.turnbook.shared.message;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import tools.jackson.databind.JsonNode;

/** One piece of a message built from traces. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
public sealed interface Part {
  /** Words. */
  @JsonTypeName("text")
  record Text(String content) implements Part {}

  /** The assistant asks for a tool. */
  @JsonTypeName("tool_call")
  record ToolCall(String id, String name, JsonNode arguments) implements Part {}

  /** A tool's answer to the call with the same id. */
  @JsonTypeName("tool_call_response")
  record ToolCallResponse(String id, JsonNode response) implements Part {}
}
