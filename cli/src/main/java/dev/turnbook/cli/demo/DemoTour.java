package dev.turnbook.cli.demo;

import static java.util.Objects.requireNonNull;

import dev.turnbook.application.terminal.Terminal;
import dev.turnbook.cli.client.ApiClient;
import dev.turnbook.query.signals.SignalKind;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Does the main job through the public API, and prints what the server answers. */
public final class DemoTour {
  private static final int ISSUES_PRINTED = 5;

  private final String url;
  private final ApiClient api;
  private final PrintWriter out;
  private final Map<String, ApiClient> byKeyName = new HashMap<>();

  public DemoTour(String url, String adminKey, PrintWriter out) {
    this.url = url;
    this.api = new ApiClient(url, adminKey);
    this.out = out;
  }

  public void run(Instant now, String recordingUrl) {
    SampleChats samples = new SampleChats(now, recordingUrl);
    sender("agents").send(samples.traces());
    out.printf(
        "Agents sent their traces, and Turnbook built %s. The latest:%n",
        Terminal.count(
            api.get("/stats?consistent=true").path("conversations").asLong(), "conversation"));
    for (JsonNode chat : api.get("/conversations?limit=4").path("items")) {
      out.printf(
          "  %-14s%s%s%n",
          chat.path("externalId").asString(),
          Terminal.count(chat.path("turnCount").asLong(), "turn"),
          chat.path("failed").asBoolean() ? ", failed" : "");
    }

    ApiClient app = sender("shop-app");
    samples.transcripts().forEach(transcript -> app.importTranscript(transcript.json()));
    for (ChatScript script : samples.scripts()) {
      script
          .scores()
          .forEach(
              (author, score) ->
                  sender(author).create(pathOf(requireNonNull(script.id())) + "/scores", score));
    }

    String path = pathOf(SampleChats.REPAIR);
    print("Before the import", api.get(path));
    app.importTranscript(samples.repairTranscript().json());
    print("After the app imported what the customer saw", api.get(path));
    app.importTranscript(samples.finalRepairTranscript().json());
    app.create(path + "/scores", Map.of("name", "customer rating", "label", "thumbs up"));

    SampleReview.all().forEach(this::post);
    testTheAgent(now);
    decideOnIssues(samples);
    out.printf("%nWhat keeps going wrong, with or without an error:%n");
    for (JsonNode issue :
        api.get("/issues?consistent=true&limit=" + ISSUES_PRINTED).path("items")) {
      out.printf(
          "  %-11s%s (%s)%n",
          issue.path("state").asString(),
          issue.path("title").asString(),
          Terminal.count(issue.path("conversations").asLong(), "conversation"));
    }
    out.println();
  }

  private void post(SampleReview review) {
    String path = pathOf(review.chat());
    review
        .verdicts()
        .forEach(
            (author, label) ->
                reviewer(author)
                    .create(path + "/scores", Map.of("name", "verdict", "label", label)));
    review
        .comments()
        .forEach(
            (author, text) -> reviewer(author).create(path + "/comments", Map.of("text", text)));
  }

  private void testTheAgent(Instant now) {
    SampleSuite suite = SampleSuite.read();
    String id = suite.create(reviewer("demo-reviewer-a"), this::idOf);
    ApiClient runner = withNewKey("ci", "test");
    suite.runs().forEach(run -> suite.play(run, id, runner, sender("agents"), now));
  }

  /** One issue is acknowledged, and two are resolved. One of those then occurs again. */
  private void decideOnIssues(SampleChats samples) {
    Map<String, String> idOfKind = new HashMap<>();
    api.forEachItem(
        "/issues",
        issue ->
            idOfKind.putIfAbsent(issue.path("kind").asString(""), issue.path("id").asString()));
    decide(requireNonNull(idOfKind.get(SignalKind.DEAD_AIR.label())), "acknowledged");
    decide(requireNonNull(idOfKind.get(SignalKind.LOOP.label())), "resolved");
    JsonNode resolved =
        decide(requireNonNull(idOfKind.get(SignalKind.UNBACKED_CLAIM.label())), "resolved");
    Instant justAfter = Instant.parse(resolved.path("resolvedAt").asString()).plusMillis(10);
    sender("agents").send(samples.falseRefund(justAfter));
  }

  private JsonNode decide(String issue, String state) {
    return reviewer("demo-reviewer-a").change("/issues/" + issue, Map.of("state", state));
  }

  private String pathOf(String chatId) {
    return "/conversations/" + idOf(chatId);
  }

  private String idOf(String chatId) {
    return api.get("/conversations?externalId=" + chatId).at("/items/0/id").asString();
  }

  /** Uses a key of its own, whose name the conversation's history shows. */
  private ApiClient sender(String name) {
    return byKeyName.computeIfAbsent(name, any -> withNewKey(name, "ingest"));
  }

  private ApiClient reviewer(String name) {
    return byKeyName.computeIfAbsent(name, any -> withNewKey(name, "review"));
  }

  private ApiClient withNewKey(String name, String scope) {
    JsonNode made = api.create("/keys", Map.of("name", name, "scopes", List.of(scope)));
    return new ApiClient(url, made.path("key").asString());
  }

  private void print(String title, JsonNode conversation) {
    out.printf(
        "%n%s (%s, source: %s, version %d)%n",
        title,
        conversation.path("externalId").asString(),
        conversation.path("source").asString(),
        conversation.path("version").asLong());
    for (JsonNode message : conversation.path("messages")) {
      for (JsonNode part : message.path("parts")) {
        out.printf("  %-11s%s%n", message.path("role").asString(), describe(part));
      }
    }
    int number = 0;
    for (JsonNode turn : conversation.path("turns")) {
      out.printf(
          "  turn %-6dmessages %s; steps: %s; %d tokens in, %d out%n",
          ++number,
          turn.path("messageIndexes"),
          turn.path("steps")
              .valueStream()
              .map(step -> step.path("kind").asString())
              .collect(Collectors.joining(", ")),
          turn.at("/usage/inputTokens").asLong(),
          turn.at("/usage/outputTokens").asLong());
      if (turn.path("differs").asBoolean()) {
        out.printf("  %11sdiffers: the trace has the reply %s%n", "", turn.path("assistant"));
      }
    }
  }

  private static String describe(JsonNode part) {
    return switch (part.path("type").asString()) {
      case "tool_call" -> "calls " + part.path("name").asString() + ' ' + part.path("arguments");
      case "tool_call_response" -> part.path("response").toString();
      default -> part.path("content").asString();
    };
  }
}
