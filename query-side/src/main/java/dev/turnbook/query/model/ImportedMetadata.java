package dev.turnbook.query.model;

import dev.turnbook.reader.label.Label;
import dev.turnbook.reader.label.Labels;
import dev.turnbook.shared.json.MetadataValues;
import java.util.List;
import java.util.Map;

/** What lists need of an import's metadata. */
public record ImportedMetadata(List<String> facets, Map<Label, String> labels) {
  public static final ImportedMetadata NONE = new ImportedMetadata(List.of(), Map.of());

  public static ImportedMetadata read(byte[] json, Facets facet) {
    MetadataValues values = MetadataValues.read(json);
    return new ImportedMetadata(
        values.byPath().stream()
            .map(value -> facet.metadata(value.getKey(), value.getValue()))
            .toList(),
        Labels.ofMetadata(values.topLevel()));
  }
}
