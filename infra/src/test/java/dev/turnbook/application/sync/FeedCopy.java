package dev.turnbook.application.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.shared.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;

/** A client's copy of the export's rows, which reads a conversation only when the feed says so. */
final class FeedCopy {
  private static final List<String> TABLES = List.of("conversations", "messages", "turns", "steps");

  final Map<String, List<String>> rows = new TreeMap<>();
  private String cursor;

  /** Each conversation's rows of every table. */
  static Map<String, List<String>> export(Api api, String filter) {
    Map<String, List<String>> rows = new TreeMap<>();
    for (String table : TABLES) {
      Api.Reply export = api.call("GET", "/export?table=" + table + filter);
      assertThat(export.status()).as(export::text).isEqualTo(200);
      export
          .text()
          .lines()
          .forEach(
              row ->
                  rows.computeIfAbsent(
                          Json.OWN.readTree(row).path("conversation_id").asString(),
                          id -> new ArrayList<>())
                      .add(row));
    }
    return rows;
  }

  /** Says whether the page had changes. A page that is broken off is handled again. */
  boolean followOnePage(Api api) {
    FeedClient feed = new FeedClient(cursor);
    List<JsonNode> page = feed.page(api, 3);
    for (JsonNode change : page) {
      String id = change.path("id").asString();
      rows.remove(id);
      if (change.path("change").asString().equals("updated")) {
        Api.Reply read = api.call("GET", "/conversations/" + id);
        if (read.status() != 404 && read.status() != 410) {
          assertThat(read.ok().path("version").asLong())
              .isGreaterThanOrEqualTo(change.path("version").asLong());
          rows.putAll(export(api, "&externalId=" + read.ok().path("externalId").asString()));
        }
      }
    }
    cursor = feed.cursor;
    return !page.isEmpty();
  }
}
