package dev.turnbook.webapp.runs;

import dev.turnbook.infra.support.Api;
import dev.turnbook.shared.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A suite whose tests are played as a runner would, with the replies that a test gives. */
record ScriptedSuite(Api api, String id) {
  ScriptedSuite(Api api) {
    this(api, post(api, "/suites", Map.of("name", "refunds")).path("id").asString());
  }

  /** A case of one message, which passes if the reply has "yes". */
  String expectingYes(String name) {
    return add(name, List.of("Well?"), List.of(Map.of("replyContains", "yes")));
  }

  String add(String name, List<String> script, List<Map<String, Object>> assertions) {
    return add(Map.of("name", name, "script", script, "assertions", assertions));
  }

  String add(Map<String, Object> fields) {
    return post(api, "/suites/" + id + "/cases", fields).path("id").asString();
  }

  Begun begin(String label, int trials) {
    return new Begun(
        api, post(api, "/suites/" + id + "/runs", Map.of("label", label, "trials", trials)));
  }

  /** A run, as the answer to its beginning has it. */
  record Begun(Api api, JsonNode report) {
    String id() {
      return report.path("id").asString();
    }

    String page() {
      return RunLinks.run(id());
    }

    String result(int place, int trial) {
      return report.path("cases").get(place).path("results").get(trial - 1).path("id").asString();
    }

    /** Ends the first trials of a case of one message, each with its reply. */
    Begun answer(int place, int latencyMs, String... replies) {
      for (int trial = 1; trial <= replies.length; trial++) {
        play(result(place, trial), latencyMs, List.of(replies[trial - 1]), null);
      }
      return this;
    }

    /** With an error, the message after the last reply gets none. */
    void play(String result, int latencyMs, List<String> replies, @Nullable String error) {
      JsonNode messages = post(api, "/results/" + result + "/messages", Map.of()).path("messages");
      List<Map<String, Object>> turns = new ArrayList<>();
      for (String reply : replies) {
        turns.add(
            Map.of("message", messages.get(turns.size()), "reply", reply, "latencyMs", latencyMs));
      }
      if (error != null) {
        turns.add(Map.of("message", messages.get(turns.size())));
      }
      post(
          api,
          "/results/" + result + "/check",
          error == null ? Map.of("turns", turns) : Map.of("turns", turns, "error", error));
    }
  }

  private static JsonNode post(Api api, String path, Map<String, ?> body) {
    return api.post(path, Json.OWN.writeValueAsString(body)).ok();
  }
}
