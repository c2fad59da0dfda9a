package dev.turnbook.command.transcript;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.command.privacy.masking.Masker;
import dev.turnbook.reader.label.Label;
import dev.turnbook.reader.label.Labels;
import dev.turnbook.shared.json.ExactJson;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.json.MetadataValues;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * The labels at the top of an import, such as {@code userId}. They are copied into its metadata,
 * because the projection reads labels from there.
 */
record ImportLabels(Map<Label, String> values) {
  private static final byte[] NO_METADATA = "{}".getBytes(UTF_8);

  static ImportLabels of(ObjectNode body) {
    Map<String, String> fields = new HashMap<>();
    body.forEachEntry(
        (name, value) -> {
          if (value.isString() || value.isIntegralNumber()) {
            fields.put(name, value.asString());
          }
        });
    return new ImportLabels(Labels.ofMetadata(fields));
  }

  ImportLabels masked(Masker masker) {
    return new ImportLabels(Labels.ofMetadata(topLevel(masker.metadata(json()))));
  }

  /** The labels as a metadata object that holds nothing else. */
  byte[] json() {
    return Json.OWN.writeValueAsBytes(values);
  }

  /**
   * The metadata to store with these labels added, or null to keep the earlier metadata. Metadata
   * that was sent with the import wins over a label, and a label wins over the earlier metadata.
   */
  byte @Nullable [] addTo(byte @Nullable [] sent, Supplier<Optional<byte[]>> earlier) {
    if (values.isEmpty()) {
      return sent;
    }
    byte[] json = sent != null ? sent : earlier.get().orElse(NO_METADATA);
    Map<String, String> topLevel = topLevel(json);
    Map<Label, String> present = Labels.ofMetadata(topLevel);
    ObjectNode metadata = (ObjectNode) ExactJson.stored(json);
    values.forEach(
        (label, value) -> {
          if (sent == null ? !value.equals(present.get(label)) : !present.containsKey(label)) {
            metadata.put(Labels.winningKey(label, topLevel), value);
          }
        });
    return Json.OWN.writeValueAsBytes(metadata);
  }

  private static Map<String, String> topLevel(byte[] json) {
    return MetadataValues.read(json).topLevel();
  }
}
