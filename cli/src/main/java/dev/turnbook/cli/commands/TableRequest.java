package dev.turnbook.cli.commands;

import dev.turnbook.cli.client.ApiClient;
import dev.turnbook.query.export.ExportFormat;
import dev.turnbook.query.export.ExportTable;
import dev.turnbook.query.parameters.RawParameters;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A table to download from a server.
 *
 * @param filters as the user typed them; the server checks them
 */
record TableRequest(ExportTable table, ExportFormat format, RawParameters filters) {

  /** The whole table as it stood at a time. */
  static TableRequest asOf(ExportTable table, ExportFormat format, Instant time) {
    return new TableRequest(table, format, new RawParameters(Map.of("asOf", time.toString())));
  }

  String path() {
    var query = new TreeMap<>(filters.values());
    query.putAll(Map.of("table", table.label(), "format", format.label(), "consistent", "true"));
    return query.entrySet().stream()
        .map(entry -> ApiClient.escape(entry.getKey()) + '=' + ApiClient.escape(entry.getValue()))
        .collect(Collectors.joining("&", "/export?", ""));
  }
}
