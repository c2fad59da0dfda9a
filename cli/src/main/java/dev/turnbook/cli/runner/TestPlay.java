package dev.turnbook.cli.runner;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import dev.turnbook.cli.client.ApiClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One test under way: first its chat with the agent, and then the server's check. */
final class TestPlay {
  /** Longer than the server waits for a persona's model, or for all of a case's judges. */
  private static final Duration MODEL_TIMEOUT = Duration.ofMinutes(20);

  private static final long FIRST_PAUSE_MILLIS = 100;
  private static final long LONGEST_PAUSE_MILLIS = 1000;
  private static final int MAX_REPLIED_CHARS = 2_000_000;
  private static final String GONE =
      "Its result is gone: its conversation was erased, or its case, run or suite was deleted.";

  private final ApiClient api;
  private final PlannedTest test;
  private final List<Turn> turns = new ArrayList<>();
  private final Stopwatch busy = Stopwatch.createUnstarted();
  private final Stopwatch sinceLastReply = Stopwatch.createUnstarted();
  private @Nullable String error;

  TestPlay(ApiClient api, PlannedTest test) {
    this.api = api;
    this.test = test;
  }

  /** Says what the server gives it to say, until that ends or the agent does not reply. */
  void chatWith(Agent agent) throws InterruptedException {
    busy.start();
    try {
      Optional<JsonNode> next;
      do {
        next = api.postIfFound(test.path() + "/messages", Map.of("turns", turns), MODEL_TIMEOUT);
        for (JsonNode message : next.stream().flatMap(TestPlay::messages).toList()) {
          say(agent, message.asString());
        }
      } while (next.isPresent() && next.get().path("more").asBoolean(false));
    } catch (AgentFailure failure) {
      error = failure.getMessage();
    } finally {
      busy.stop();
      sinceLastReply.start();
    }
  }

  /** The wait for traces counts from the chat's end, so time in a queue is part of it. */
  TestOutcome check(Duration traceWait) throws InterruptedException {
    busy.start();
    for (long pause = FIRST_PAUSE_MILLIS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
      long millisLeft = traceWait.minus(sinceLastReply.elapsed()).toMillis();
      Map<String, Object> report = new HashMap<>(Map.of("turns", turns, "canWait", millisLeft > 0));
      if (error != null) {
        report.put("error", error);
      }
      JsonNode result = api.postIfFound(test.path() + "/check", report, MODEL_TIMEOUT).orElse(null);
      if (result == null) {
        return TestOutcome.lost(test, GONE, busy.elapsed());
      }
      if (millisLeft <= 0 || !result.path("state").asString().equals("running")) {
        return TestOutcome.of(test, result, busy.elapsed(), api.page(test.path()));
      }
      TimeUnit.MILLISECONDS.sleep(Math.min(pause, millisLeft));
    }
  }

  private static Stream<JsonNode> messages(JsonNode next) {
    return next.path("messages").valueStream();
  }

  private void say(Agent agent, String message) throws AgentFailure, InterruptedException {
    try {
      turns.add(agent.say(test.resultId(), message, turns));
    } catch (AgentFailure failure) {
      turns.add(new Turn(message, null, null));
      throw new AgentFailure("In turn %d: %s".formatted(turns.size(), failure.getMessage()));
    }
    if (turns.stream().mapToInt(turn -> requireNonNull(turn.reply()).length()).sum()
        > MAX_REPLIED_CHARS) {
      turns.set(turns.size() - 1, new Turn(message, null, null));
      throw new AgentFailure(
          "The agent's replies have more than %d characters in all.".formatted(MAX_REPLIED_CHARS));
    }
  }
}
