package dev.turnbook.infra.support;

import static dev.turnbook.infra.support.TestSpan.aTurn;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.FormatMethod;
import dev.turnbook.shared.json.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * One suite, as an author and a runner see it through the API. JSON is given with single quotes.
 */
public record SuiteApi(Api api, String id) {
  public static SuiteApi create(Api api) {
    return new SuiteApi(
        api, api.post("/suites", "{\"name\":\"refunds\"}").ok().path("id").asString());
  }

  public String path() {
    return "/suites/" + id;
  }

  public Api.Reply call(String method, String path, String json) {
    return api.call(method, path, json.replace('\'', '"').getBytes(UTF_8));
  }

  @FormatMethod
  public Api.Reply add(String json, Object... values) {
    return call("POST", path() + "/cases", json.formatted(values));
  }

  public void chooseModel(String integration, int dailyTokens) {
    call(
            "PUT",
            "/personas/model",
            "{'integration':'%s','model':'m','dailyTokens':%d}".formatted(integration, dailyTokens))
        .ok();
  }

  /** The new run's results, case by case. */
  public List<Result> begin(String json) {
    JsonNode run = call("POST", path() + "/runs", json).ok();
    return run.path("cases")
        .valueStream()
        .flatMap(each -> each.path("results").valueStream())
        .map(result -> new Result(api, run.path("id").asString(), result.path("id").asString()))
        .toList();
  }

  /** Begins a run, and returns the result of the latest case. */
  public Result beginOne() {
    return Iterables.getLast(begin("{}"));
  }

  /** One test of a run, and the turns that it has had. */
  public record Result(Api api, String run, String id, List<Map<String, Object>> turns) {
    Result(Api api, String run, String id) {
      this(api, run, id, new ArrayList<>());
    }

    public String path() {
      return "/results/" + id;
    }

    public JsonNode next() {
      return post("/messages", Map.of()).ok();
    }

    public void answer(String message, String reply) {
      turns.add(Map.of("message", message, "reply", reply, "latencyMs", 100 * (turns.size() + 1)));
    }

    /** Sends these fields with the turns. */
    public Api.Reply post(String route, Map<String, Object> fields) {
      Map<String, Object> body = new HashMap<>(fields);
      body.put("turns", turns);
      return api.post(path() + route, Json.OWN.writeValueAsString(body));
    }

    public JsonNode check(boolean canWait) {
      return post("/check", Map.of("canWait", canWait)).ok();
    }

    /** Plays an agent that always gives one reply, and sends no trace. */
    public JsonNode play(String reply) {
      talk(reply, message -> {});
      return check(false);
    }

    /** Plays an agent that calls these tools in each turn, and has the test's id as its chat id. */
    public JsonNode playTraced(String reply, String... tools) {
      talk(
          reply,
          message -> {
            TestSpan root = aTurn(id, message, reply).atMinute(turns.size());
            api.send(
                Stream.concat(Stream.of(tools).map(root::tool), Stream.of(root))
                    .toArray(TestSpan[]::new));
          });
      return check(true);
    }

    public void talk(String reply, Consumer<String> agent) {
      JsonNode next;
      do {
        next = next();
        for (JsonNode message : next.path("messages")) {
          agent.accept(message.asString());
          answer(message.asString(), reply);
        }
      } while (next.path("more").asBoolean());
    }
  }
}
