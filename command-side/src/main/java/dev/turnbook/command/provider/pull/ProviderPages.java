package dev.turnbook.command.provider.pull;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.command.provider.integration.ProviderFailure;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.payload.Sha256;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/** Follows a query's cursor, within limits that a provider which never ends cannot pass. */
final class ProviderPages {
  private static final int MAX_PAGES = 500;
  private static final int MAX_TRACES = 2000;
  private static final int MAX_TRACE_MIB = 32;

  /** {@code next} is empty on the last page. */
  record Page(JsonNode rows, String next) {
    Page {
      if (!rows.isArray()) {
        throw new ProviderFailure("The provider's answer holds no list of rows. Check baseUrl.");
      }
    }
  }

  /** Fetches the page at a cursor, which is empty at first. */
  interface Query {
    Page fetch(String cursor, int size) throws InterruptedException;
  }

  private final Query query;
  private int size;

  ProviderPages(int size, Query query) {
    this.size = size;
    this.query = query;
  }

  /** The distinct trace ids in a field of the rows that are wanted. */
  Set<String> traceIds(String field, Predicate<JsonNode> wanted) throws InterruptedException {
    return firstOfEachTrace(field, wanted, row -> true).keySet();
  }

  /** The same ids, each with a fact from its first row. */
  <T> Map<String, T> firstOfEachTrace(
      String field, Predicate<JsonNode> wanted, Function<JsonNode, T> fact)
      throws InterruptedException {
    Map<String, T> facts = new LinkedHashMap<>();
    forEach(
        row -> {
          String id = row.path(field).stringValue("");
          if (!id.isEmpty() && wanted.test(row)) {
            facts.putIfAbsent(id, fact.apply(row));
          }
          if (facts.size() > MAX_TRACES) {
            throw new ProviderFailure(
                "The chat has more than the limit of %d traces".formatted(MAX_TRACES));
          }
        });
    return facts;
  }

  /**
   * The rows of each trace whose id is in a field. Together they may weigh as much as one trace.
   */
  Map<String, List<JsonNode>> traces(String field, List<String> ids) throws InterruptedException {
    Map<String, List<JsonNode>> traces = new LinkedHashMap<>();
    ids.forEach(id -> traces.put(id, new ArrayList<>()));
    AtomicLong bytes = new AtomicLong();
    forEach(
        row -> {
          List<JsonNode> rows = traces.get(row.path(field).stringValue(""));
          if (rows != null) {
            if (bytes.addAndGet(Json.OWN.writeValueAsBytes(row).length)
                > (long) MAX_TRACE_MIB << 20) {
              throw new ProviderFailure(
                  "A trace is larger than the limit of %d MiB".formatted(MAX_TRACE_MIB), 413, null);
            }
            rows.add(row);
          }
        });
    return traces;
  }

  void forEach(Consumer<JsonNode> rows) throws InterruptedException {
    Set<String> followed = new HashSet<>();
    String cursor = "";
    do {
      if (!followed.add(Sha256.hex(cursor.getBytes(UTF_8)))) {
        throw new ProviderFailure("The provider's cursor leads back to an earlier page");
      }
      if (followed.size() > MAX_PAGES) {
        throw new ProviderFailure(
            "The provider's list goes on past the limit of %d pages".formatted(MAX_PAGES),
            413,
            null);
      }
      Page page = fetch(cursor);
      page.rows.forEach(rows);
      cursor = page.next;
    } while (!cursor.isEmpty());
  }

  /** Asks for less where a page is too large for the provider or for Turnbook. */
  private Page fetch(String cursor) throws InterruptedException {
    while (true) {
      try {
        return query.fetch(cursor, size);
      } catch (ProviderFailure e) {
        if (size == 1 || (e.status() != 413 && e.status() != 422)) {
          throw e;
        }
        size = Math.max(1, size / 10);
      }
    }
  }
}
