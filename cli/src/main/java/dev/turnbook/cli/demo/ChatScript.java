package dev.turnbook.cli.demo;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A made-up chat, as the demo's YAML files write it.
 *
 * @param id null for traces that name no chat
 * @param minutesAgo when the chat starts
 * @param minutesBetweenTurns added to the customer's usual pause
 * @param labels attributes of each trace, and the metadata of a transcript
 * @param scores those that are posted, by the name of their author's key
 */
record ChatScript(
    @Nullable String id,
    long minutesAgo,
    long minutesBetweenTurns,
    String agent,
    String service,
    Sent sent,
    Map<String, String> labels,
    List<Turn> turns,
    Map<String, Score> scores) {
  static final String SHOP = "bike-shop";

  ChatScript {
    service = requireNonNullElse(service, SHOP);
    sent = requireNonNullElse(sent, Sent.TRACES);
    labels = requireNonNullElse(labels, Map.of());
    scores = requireNonNullElse(scores, Map.of());
  }

  /** How the chat reaches Turnbook. */
  enum Sent {
    TRACES,
    TRANSCRIPT,
    /** Traces, and then a transcript. */
    BOTH,
    /** Traces with content turned off. */
    WORDLESS,
    /** One trace of a voice call. */
    CALL
  }

  /**
   * An exchange. An empty text is absent.
   *
   * @param shown the transcript's reply, where it is not the agent's
   * @param error why the whole turn fails
   * @param version the agent's
   * @param silentSeconds in a call, how much longer than usual the caller waits for the reply
   * @param judged an evaluation in the trace
   */
  record Turn(
      String user,
      List<Step> steps,
      String reply,
      String shown,
      String error,
      String version,
      boolean interrupted,
      int silentSeconds,
      @Nullable Score judged) {
    Turn {
      user = requireNonNullElse(user, "");
      steps = requireNonNullElse(steps, List.of());
      reply = requireNonNullElse(reply, "");
      shown = requireNonNullElse(shown, reply);
      error = requireNonNullElse(error, "");
      version = requireNonNullElse(version, "");
    }

    Turn answering(String message) {
      return new Turn(
          message, steps, reply, shown, error, version, interrupted, silentSeconds, judged);
    }

    Turn numbered(int n) {
      return new Turn(
          fill(user, n),
          steps.stream().map(step -> step.numbered(n)).toList(),
          fill(reply, n),
          fill(shown, n),
          fill(error, n),
          version,
          interrupted,
          silentSeconds,
          judged);
    }
  }

  /**
   * A call of a {@code tool}, a {@code search} of the help pages, or a task for another {@code
   * agent}, which takes {@code steps} of its own.
   *
   * @param times above 0, the step is repeated with the numbers from 1
   */
  record Step(
      String tool,
      String search,
      String agent,
      String input,
      String output,
      String error,
      int times,
      List<Step> steps) {
    Step {
      tool = requireNonNullElse(tool, "");
      search = requireNonNullElse(search, "");
      agent = requireNonNullElse(agent, "");
      input = requireNonNullElse(input, "");
      output = requireNonNullElse(output, "");
      error = requireNonNullElse(error, "");
      steps = requireNonNullElse(steps, List.of());
    }

    Step numbered(int n) {
      return new Step(
          tool, search, agent, fill(input, n), fill(output, n), fill(error, n), times, steps);
    }

    Step failing(String reason) {
      return new Step(tool, search, agent, input, "", reason, times, steps);
    }

    List<Step> repeated() {
      return times == 0
          ? List.of(this)
          : IntStream.rangeClosed(1, times).mapToObj(this::numbered).toList();
    }
  }

  record Score(String name, double value, String explanation) {}

  ChatScript withTurns(List<Turn> others) {
    return new ChatScript(
        id, minutesAgo, minutesBetweenTurns, agent, service, sent, labels, others, scores);
  }

  Instant start(Instant now) {
    return now.minus(Duration.ofMinutes(minutesAgo));
  }

  private static String fill(String text, int n) {
    return text.replace("$n", Integer.toString(n));
  }
}
