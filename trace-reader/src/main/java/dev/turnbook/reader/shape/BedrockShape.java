package dev.turnbook.reader.shape;

import dev.turnbook.shared.message.Part;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Amazon Bedrock's Converse API, where a block's one key is its type. */
final class BedrockShape implements Shape {
  private static final List<String> MEDIA = List.of("image", "video", "audio", "document");
  private static final String[] UNSPOKEN = {"reasoningContent", "cachePoint"};

  @Override
  public @Nullable JsonNode unwrap(JsonNode response) {
    JsonNode message = response.path("output").path("message");
    return message.has("role") ? message : null;
  }

  @Override
  public @Nullable List<Piece> block(String type, JsonNode block) {
    if (block.size() != 1 || !type.isEmpty()) {
      return null;
    }
    JsonNode call = block.path("toolUse");
    if (call.isObject()) {
      return List.of(Pieces.call(call.path("toolUseId"), call.path("name"), call.path("input")));
    }
    JsonNode result = block.path("toolResult");
    if (result.isObject()) {
      boolean failed = "error".equals(Pieces.nameOrId(result.path("status")));
      return List.of(
          Pieces.result(result.path("toolUseId"), value(result.path("content")), failed));
    }
    if (block.has("guardContent")) {
      return Pieces.words(block.at("/guardContent/text/text"));
    }
    for (String modality : MEDIA) {
      if (block.path(modality).path("source").isObject()) {
        return List.of(new Piece.Media(media(modality, block.path(modality))));
      }
    }
    return Pieces.first(block, UNSPOKEN).isNull() ? null : List.of();
  }

  private static JsonNode value(JsonNode content) {
    JsonNode only = content.size() == 1 ? Pieces.first(content.path(0), "json", "text") : null;
    return only == null || only.isNull() ? content : only;
  }

  /**
   * The size may be unknown: clients hold raw bytes, and not every sender writes them as base64.
   */
  private static Part media(String modality, JsonNode media) {
    String format = Pieces.nameOrId(media.path("format"));
    String mediaType =
        format == null || modality.equals("document") ? null : modality + "/" + format;
    String address = Pieces.nameOrId(media.at("/source/s3Location/uri"));
    String data = media.at("/source/bytes").stringValue("");
    return address != null
        ? new Part.Uri(modality, mediaType, InlineData.withoutBytes(address))
        : new Part.Blob(
            modality, mediaType, InlineData.isData(data) ? InlineData.size(data) : null);
  }
}
