package dev.turnbook.command.provider.pull;

import static java.util.Objects.requireNonNull;

import dev.turnbook.command.provider.integration.ProviderFailure;
import dev.turnbook.shared.json.Json;
import java.net.http.HttpRequest;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** LangSmith's queries in both versions of its API, for the length of one pull. */
final class LangSmithApi {
  private static final Pattern API_SUFFIX = Pattern.compile("/api(/v1)?$");
  private static final Set<Integer> NO_SUCH_ROUTE = Set.of(404, 405, 410, 501);
  private static final int MAX_V1_PAGE = 100;
  private static final List<String> RUN_FIELDS =
      List.of(
          "id",
          "trace_id",
          "name",
          "run_type",
          "status",
          "error",
          "start_time",
          "end_time",
          "inputs",
          "outputs",
          "prompt_tokens",
          "completion_tokens",
          "prompt_token_details",
          "completion_token_details",
          "total_cost");

  private final ProviderRequests calls;
  private boolean runsInV1;
  private boolean projectsInV2;

  /** What a query asks for, in each version's words. */
  private record Selection(Map<String, Object> v2, Map<String, Object> v1) {}

  LangSmithApi(ProviderRequests calls) {
    this.calls = calls;
  }

  boolean hasProjects() throws InterruptedException {
    return !projectPage("", 1).rows().isEmpty();
  }

  List<String> projects() throws InterruptedException {
    Set<String> ids = new LinkedHashSet<>();
    new ProviderPages(MAX_V1_PAGE, this::projectPage)
        .forEach(project -> project.path("id").stringValueOpt().ifPresent(ids::add));
    return List.copyOf(ids);
  }

  ProviderPages matching(List<String> projects, ChatQuery window, String filter) {
    return runs(
        projects,
        window,
        1000,
        new Selection(
            Map.of(
                "filter", filter, "selects", List.of("ID", "TRACE_ID", "DOTTED_ORDER", "METADATA")),
            Map.of(
                "filter", filter, "select", List.of("id", "trace_id", "dotted_order", "extra"))));
  }

  ProviderPages ofTraces(List<String> projects, ChatQuery window, List<String> ids) {
    List<String> v2 =
        runFields("parent_run_ids", "metadata")
            .map(field -> field.toUpperCase(Locale.ROOT))
            .toList();
    List<String> v1 = runFields("parent_run_id", "extra").toList();
    String filter = "in(trace_id, %s)".formatted(Json.OWN.writeValueAsString(ids));
    return runs(
        projects,
        window,
        100,
        ids.size() == 1
            ? new Selection(
                Map.of("trace_id", ids.get(0), "selects", v2),
                Map.of("trace", ids.get(0), "select", v1))
            : new Selection(
                Map.of("filter", filter, "selects", v2), Map.of("filter", filter, "select", v1)));
  }

  private static Stream<String> runFields(String... more) {
    return Stream.concat(RUN_FIELDS.stream(), Stream.of(more));
  }

  private ProviderPages runs(
      List<String> projects, ChatQuery window, int pageSize, Selection selection) {
    return new ProviderPages(
        pageSize,
        (cursor, size) -> {
          if (!runsInV1) {
            try {
              JsonNode page =
                  post(
                      "/api/v2/runs/query",
                      cursor,
                      selection.v2,
                      Map.of(
                          "project_ids",
                          projects,
                          "min_start_time",
                          window.from().toString(),
                          "max_start_time",
                          window.to().toString(),
                          "page_size",
                          size));
              return new ProviderPages.Page(
                  page.path("items"), page.path("next_cursor").stringValue(""));
            } catch (ProviderFailure e) {
              requireMissingRoute(e, cursor);
              runsInV1 = true;
            }
          }
          Map<String, Object> scope =
              new HashMap<>(Map.of("session", projects, "start_time", window.from().toString()));
          if (!selection.v1.containsKey(
              "trace")) { // A trace comes unpaged, and a limit could cut it.
            scope.put("limit", Math.min(size, MAX_V1_PAGE));
          }
          JsonNode page = post("/api/v1/runs/query", cursor, selection.v1, scope);
          return new ProviderPages.Page(
              page.path("runs"), page.at("/cursors/next").stringValue(""));
        });
  }

  /**
   * LangSmith's API names a project a "session". Most servers have only the first version of this
   * route.
   */
  private ProviderPages.Page projectPage(String cursor, int size) throws InterruptedException {
    if (!projectsInV2) {
      try {
        int offset = cursor.isEmpty() ? 0 : Integer.parseInt(cursor);
        JsonNode page =
            calls.send(
                request(
                    "/api/v1/sessions",
                    Map.of("reference_free", true, "limit", size, "offset", offset)));
        return new ProviderPages.Page(
            page, page.size() < size ? "" : Integer.toString(offset + page.size()));
      } catch (ProviderFailure e) {
        requireMissingRoute(e, cursor);
        projectsInV2 = true;
      }
    }
    JsonNode page =
        calls.send(
            request(
                "/api/v2/sessions?type=PROJECT&type=AGENT&page_size="
                    + size
                    + (cursor.isEmpty() ? "" : "&cursor=" + ProviderRequests.escape(cursor)),
                Map.of()));
    return new ProviderPages.Page(page.path("items"), page.path("next_cursor").stringValue(""));
  }

  /** One version's cursor means nothing to the other. */
  private static void requireMissingRoute(ProviderFailure failure, String cursor) {
    if (!NO_SUCH_ROUTE.contains(failure.status()) || !cursor.isEmpty()) {
      throw failure;
    }
  }

  private JsonNode post(
      String path, String cursor, Map<String, Object> selection, Map<String, Object> scope)
      throws InterruptedException {
    Map<String, Object> body = new TreeMap<>(selection);
    body.putAll(scope);
    if (!cursor.isEmpty()) {
      body.put("cursor", cursor);
    }
    return calls.send(
        request(path, Map.of())
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofByteArray(Json.OWN.writeValueAsBytes(body))));
  }

  private HttpRequest.Builder request(String path, Map<String, ?> query) {
    HttpRequest.Builder request =
        calls
            .request(API_SUFFIX, path, query)
            .header("X-API-Key", requireNonNull(calls.credentials().apiKey()));
    String tenant = calls.credentials().tenantId();
    return tenant == null ? request : request.header("X-Tenant-Id", tenant);
  }
}
