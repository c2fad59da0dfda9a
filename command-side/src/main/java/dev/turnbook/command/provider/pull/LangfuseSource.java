package dev.turnbook.command.provider.pull;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.command.provider.integration.Integration;
import dev.turnbook.command.provider.integration.Provider;
import dev.turnbook.command.provider.integration.ProviderClient;
import dev.turnbook.command.provider.integration.ProviderFailure;
import dev.turnbook.reader.pulled.LangfuseRows;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Json;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Pulls the Langfuse session that has a chat's id. */
@Component
record LangfuseSource(ProviderClient client) implements TraceSource {
  private static final Pattern API_SUFFIX = Pattern.compile("/api/public$");
  private static final String ALL_FIELDS = "core,basic,time,io,metadata,model,usage,trace_context";

  /** How a server that has accepted the keys may say that a route has been retired. */
  private static final Set<Integer> RETIRED = Set.of(400, 403, 404, 405, 410, 501);

  /** A filter of the observations API. */
  record Condition(String type, String column, String operator, Object value) {}

  @Override
  public Provider provider() {
    return Provider.LANGFUSE;
  }

  @Override
  public String check(Integration integration) throws InterruptedException {
    JsonNode projects =
        get(
                new ProviderRequests(client, integration, ProviderRequests.CHECK_TIME),
                "/projects",
                Map.of())
            .path("data");
    if (!projects.isArray() || projects.isEmpty()) {
      throw new ProviderFailure("The provider's answer names no project. Check baseUrl.");
    }
    return "The keys are those of the project %s."
        .formatted(Refusal.quote(projects.path(0).path("name").stringValue("")));
  }

  /** Not every observation of a trace has its session, so traces are fetched by their ids. */
  @Override
  public void read(ProviderRequests calls, ChatQuery query, Consumer<List<ReceivedSpan>> traces)
      throws InterruptedException {
    // Servers before 4.2 ignore the sessionId parameter.
    String filter = filter(new Condition("string", "sessionId", "=", query.externalId()));
    Set<String> ids;
    try {
      ids =
          observations(calls, query, 1000, Map.of("fields", "core,basic", "filter", filter))
              .traceIds("traceId", row -> LangfuseRows.names(row, query.externalId()));
    } catch (ProviderFailure e) {
      if (e.status() != 404 && e.status() != 501) {
        throw e;
      }
      readVersion3(calls, query, version3Ids(calls, query), traces);
      return;
    }
    if (ids.isEmpty()) {
      readVersion3(calls, query, unmigratedIds(calls, query), traces);
      return;
    }
    query
        .progress()
        .fetchMissing(
            ids,
            TRACES_PER_QUERY,
            batch ->
                ofTraces(calls, query.forWholeTraces(), batch)
                    .traces("traceId", batch)
                    .forEach(
                        (id, rows) ->
                            traces.accept(LangfuseRows.ofObservations(query.chat(), id, rows))));
  }

  private static ProviderPages ofTraces(
      ProviderRequests calls, ChatQuery window, List<String> ids) {
    if (ids.size() == 1) {
      return observations(calls, window, 100, Map.of("fields", ALL_FIELDS, "traceId", ids.get(0)));
    }
    String filter = filter(new Condition("stringOptions", "traceId", "any of", ids));
    return observations(calls, window, 1000, Map.of("fields", ALL_FIELDS, "filter", filter));
  }

  private static String filter(Condition condition) {
    return Json.OWN.writeValueAsString(List.of(condition));
  }

  private static ProviderPages observations(
      ProviderRequests calls, ChatQuery window, int pageSize, Map<String, String> selection) {
    return new ProviderPages(
        pageSize,
        (cursor, size) -> {
          Map<String, Object> query = new TreeMap<>(selection);
          query.putAll(
              Map.of("fromStartTime", window.from(), "toStartTime", window.to(), "limit", size));
          if (!cursor.isEmpty()) {
            query.put("cursor", cursor);
          }
          JsonNode page = get(calls, "/v2/observations", query);
          return new ProviderPages.Page(page.path("data"), page.at("/meta/cursor").stringValue(""));
        });
  }

  /** Version 4 in its legacy or dual write mode has chats that only the older route knows. */
  private static Set<String> unmigratedIds(ProviderRequests calls, ChatQuery query)
      throws InterruptedException {
    try {
      return version3Ids(calls, query);
    } catch (ProviderFailure e) {
      if (!RETIRED.contains(e.status())) {
        throw e;
      }
      return Set.of();
    }
  }

  private static Set<String> version3Ids(ProviderRequests calls, ChatQuery query)
      throws InterruptedException {
    return new ProviderPages(100, (cursor, size) -> tracePage(calls, query, cursor, size))
        .traceIds("id", row -> LangfuseRows.names(row, query.externalId()));
  }

  private static void readVersion3(
      ProviderRequests calls, ChatQuery query, Set<String> ids, Consumer<List<ReceivedSpan>> traces)
      throws InterruptedException {
    PullProgress progress = query.progress();
    progress.fetchMissing(
        ids,
        1,
        batch -> {
          String id = batch.get(0);
          try {
            traces.accept(
                LangfuseRows.ofTrace(
                    query.chat(),
                    id,
                    get(calls, "/traces/" + ProviderRequests.escape(id), Map.of())));
          } catch (ProviderFailure e) {
            if (e.status() != 404) { // A trace can be deleted after it was listed.
              throw e;
            }
          }
        });
  }

  /** The cursor counts rows, so it stays right when pages get smaller. */
  private static ProviderPages.Page tracePage(
      ProviderRequests calls, ChatQuery query, String cursor, int size)
      throws InterruptedException {
    int number = cursor.isEmpty() ? 1 : Integer.parseInt(cursor) / size + 1;
    JsonNode page =
        get(
            calls,
            "/traces",
            Map.of(
                "sessionId",
                query.externalId(),
                "fromTimestamp",
                query.from(),
                "orderBy",
                "timestamp.asc",
                "limit",
                size,
                "page",
                number));
    boolean more = !page.path("data").isEmpty() && number < page.at("/meta/totalPages").asInt(0);
    return new ProviderPages.Page(page.path("data"), more ? Integer.toString(number * size) : "");
  }

  private static JsonNode get(ProviderRequests calls, String path, Map<String, ?> query)
      throws InterruptedException {
    String keys = calls.credentials().publicKey() + ':' + calls.credentials().secretKey();
    return calls.send(
        calls
            .request(API_SUFFIX, "/api/public" + path, query)
            .header(
                "Authorization",
                "Basic " + Base64.getEncoder().encodeToString(keys.getBytes(UTF_8))));
  }
}
