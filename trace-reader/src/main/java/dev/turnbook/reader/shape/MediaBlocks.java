package dev.turnbook.reader.shape;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.shared.message.Part;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads images, audio and files as references. Providers differ only in their names for things. */
final class MediaBlocks {
  private static final Set<String> TYPES =
      Set.of(
          "blob",
          "uri",
          "file",
          "binary",
          "media",
          "image",
          "audio",
          "video",
          "document",
          "image_url",
          "input_image",
          "input_audio",
          "input_file",
          "image-url",
          "audio-url",
          "video-url",
          "document-url",
          "image-data",
          "file-data",
          "file-url");
  private static final String[] GEMINI = {"inlineData", "inline_data", "fileData", "file_data"};

  /** The properties that may hold the data, its address, or an object with one of those. */
  private static final String[] SOURCES = {
    "uri",
    "url",
    "image_url",
    "file_url",
    "fileUri",
    "file_uri",
    "data",
    "base64",
    "file_data",
    "content",
    "image",
    "source",
    "input_audio",
    "file",
    "inlineData",
    "inline_data",
    "fileData"
  };

  private static final String[] MEDIA_TYPES = {"mime_type", "mimeType", "media_type", "mediaType"};
  private static final List<String> MODALITIES = List.of("image", "audio", "video");

  private MediaBlocks() {}

  static boolean isMedia(JsonNode block) {
    String type = Pieces.type(block);
    return type.isEmpty() ? Pieces.first(block, GEMINI).isObject() : TYPES.contains(type);
  }

  /** The block's property that leads to its data or address. */
  static @Nullable String sourceKey(JsonNode block) {
    for (String key : SOURCES) {
      if (block.hasNonNull(key)) {
        return key;
      }
    }
    return null;
  }

  /** The data or its address. A missing node when there is neither. */
  static JsonNode source(JsonNode block) {
    JsonNode source = block;
    while (source.isObject()) {
      String key = sourceKey(source);
      source = key == null ? MissingNode.getInstance() : source.path(key);
    }
    return source;
  }

  /** Null unless the block is media. */
  static @Nullable Part read(JsonNode block) {
    if (!isMedia(block)) {
      return null;
    }
    String source = source(block).stringValue("");
    String mediaType = mediaType(block, source);
    String modality = label(block, "modality");
    if (modality == null) {
      modality = modality(Pieces.type(block) + " " + requireNonNullElse(mediaType, ""));
    }
    String fileId = label(block, "file_id", "fileId");
    if (InlineData.isData(source) && !isPath(block, source)) {
      return new Part.Blob(modality, mediaType, InlineData.size(source));
    }
    if (fileId != null) {
      return new Part.File(modality, mediaType, fileId);
    }
    boolean isAddress = !source.isBlank() && source.chars().noneMatch(Character::isWhitespace);
    return isAddress
        ? new Part.Uri(modality, mediaType, InlineData.withoutBytes(source))
        : new Part.Blob(modality, mediaType, null);
  }

  /** Reads media that a sender keeps under keys of its own. */
  static List<Piece> pieces(String type, JsonNode dataOrAddress, JsonNode mediaType) {
    ObjectNode block = JsonNodeFactory.instance.objectNode().put("type", type);
    block.put("data", dataOrAddress.stringValue("")).put("mime_type", Pieces.nameOrId(mediaType));
    Part media = read(block);
    return media == null ? List.of() : List.of(new Piece.Media(media));
  }

  static String modality(String typeOrMediaType) {
    return MODALITIES.stream().filter(typeOrMediaType::contains).findFirst().orElse("document");
  }

  private static @Nullable String mediaType(JsonNode block, String source) {
    String format = Pieces.nameOrId(block.path("input_audio").path("format"));
    String declared = format != null ? "audio/" + format : label(block, MEDIA_TYPES);
    return declared != null ? declared : InlineData.mediaType(source);
  }

  /** The first of these properties on the way from the block down to its source. */
  private static @Nullable String label(JsonNode block, String... names) {
    for (JsonNode level = block; level.isObject(); ) {
      String label = Pieces.nameOrId(Pieces.first(level, names));
      String key = sourceKey(level);
      if (label != null || key == null) {
        return label;
      }
      level = level.path(key);
    }
    return null;
  }

  /** An address such as "photos/1" is also valid base64. */
  private static boolean isPath(JsonNode block, String source) {
    return !source.startsWith("data:")
        && source.length() < 64
        && (block.has("uri") || block.has("url"));
  }
}
