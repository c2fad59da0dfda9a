package dev.turnbook.quality.issues;

import static dev.turnbook.infra.support.TestSpan.aTurn;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.shared.json.Json;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Makes issues in a workspace, and decides on them through the API. */
public record IssueClient(TestServer server, Api api) {
  private static final Instant SPANS_MINUTE_ZERO = Instant.parse("2026-12-30T09:00:00Z");

  /** A turn that begins some minutes from now, by the server's clock. */
  public TestSpan turn(String chat, int minutes) {
    Instant now = server.component(Clock.class).instant();
    return aTurn(chat, "Please pay", "Sorry.")
        .startingAt(Duration.between(SPANS_MINUTE_ZERO, now).plusMinutes(minutes));
  }

  public void fail(TestSpan turn, String tool, String error) {
    api.send(turn, turn.tool(tool).failing(error));
  }

  public void fail(String chat, int minutes, String tool) {
    fail(turn(chat, minutes), tool, "Gateway timed out after " + Math.abs(minutes) + " s");
  }

  /** Each as its title's first word, its state and its conversations. */
  public List<String> listed(String query) {
    return api.get("/issues?" + query)
        .ok()
        .path("items")
        .valueStream()
        .map(
            issue ->
                "%s %s %s"
                    .formatted(
                        issue.path("title").asString().replaceFirst(" .*", ""),
                        issue.path("state").asString(),
                        issue.path("conversations")))
        .toList();
  }

  public String idOf(String titleStart) {
    return api.get("/issues")
        .ok()
        .path("items")
        .valueStream()
        .filter(issue -> issue.path("title").asString().startsWith(titleStart))
        .findFirst()
        .orElseThrow()
        .path("id")
        .asString();
  }

  public JsonNode read(String id) {
    return api.get("/issues/" + id).ok();
  }

  public Api.Reply patch(String id, String field, String value) {
    return api.call("PATCH", "/issues/" + id, Json.OWN.writeValueAsBytes(Map.of(field, value)));
  }

  public Api.Reply merge(String id, String other) {
    return api.post("/issues/" + id + "/merge", "{\"issues\":[\"%s\"]}".formatted(other));
  }

  public Api.Reply unmerge(String id, String cause) {
    return api.post("/issues/" + id + "/unmerge", "{\"cause\":\"%s\"}".formatted(cause));
  }
}
