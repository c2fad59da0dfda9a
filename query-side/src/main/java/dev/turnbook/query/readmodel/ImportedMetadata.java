package dev.turnbook.query.readmodel;

import dev.turnbook.reader.label.Label;
import dev.turnbook.reader.label.Labels;
import dev.turnbook.shared.json.MetadataValue;
import dev.turnbook.shared.json.MetadataValues;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What lists need of an import's metadata. */
public record ImportedMetadata(List<String> facets, Map<Label, String> labels) {
  public static final ImportedMetadata NONE = new ImportedMetadata(List.of(), Map.of());

  public static ImportedMetadata read(byte[] json, Facets facet) {
    MetadataValues values = MetadataValues.read(json);
    return new ImportedMetadata(
        values.byPath().stream().map(value -> facet.metadata(value.path(), value.text())).toList(),
        Labels.ofMetadata(values.topLevel()));
  }

  /** The values in force. Nothing is read for a chat that was never imported. */
  public static List<MetadataValue> valuesOf(ChatHeader header, DocumentRows rows) {
    return Optional.ofNullable(header.transcript())
        .flatMap(imported -> rows.document(header.id(), ChatDocument.METADATA))
        .map(json -> MetadataValues.read(json).byPath())
        .orElse(List.of());
  }
}
