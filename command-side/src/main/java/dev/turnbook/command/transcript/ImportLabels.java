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

/** The labels at the top of an import. They are stored in its metadata, where labels are read. */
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

  /** As metadata that holds nothing else. */
  byte[] json() {
    return Json.OWN.writeValueAsBytes(values);
  }

  /**
   * The metadata to store, or null to keep the earlier. A label that the sent metadata has stays as
   * it is there, and one in the earlier metadata gives way.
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
