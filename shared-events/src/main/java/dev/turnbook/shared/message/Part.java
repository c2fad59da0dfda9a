package dev.turnbook.shared.message;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One element of a message built from traces. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
public sealed interface Part {
  @JsonTypeName("text")
  record Text(String content) implements Part {}

  /** The assistant asks for a tool. */
  @JsonTypeName("tool_call")
  record ToolCall(String id, String name, JsonNode arguments) implements Part {}

  /** A tool's answer to the tool call with the same id. */
  @JsonTypeName("tool_call_response")
  record ToolCallResponse(String id, JsonNode response) implements Part {}

  /** An image, audio, video or document at an address. */
  @JsonTypeName("uri")
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record Uri(String modality, @JsonProperty("mime_type") @Nullable String mimeType, String uri)
      implements Part {}

  /** An image, audio, video or document that was uploaded to the model's provider. */
  @JsonTypeName("file")
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record File(
      String modality,
      @JsonProperty("mime_type") @Nullable String mimeType,
      @JsonProperty("file_id") String fileId)
      implements Part {}

  /** Media that was sent inline. Only the raw span keeps the data; {@code size} is in bytes. */
  @JsonTypeName("blob")
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record Blob(
      String modality, @JsonProperty("mime_type") @Nullable String mimeType, @Nullable Integer size)
      implements Part {}
}
