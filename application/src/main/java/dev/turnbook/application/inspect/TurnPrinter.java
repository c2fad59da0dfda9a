package dev.turnbook.application.inspect;

import dev.turnbook.application.terminal.Terminal;
import dev.turnbook.reader.turn.Step;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.shared.message.Message;
import java.io.PrintWriter;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Prints a turn, a line for each message and step. */
final class TurnPrinter {
  private static final int MAX_VALUE = 100;

  private TurnPrinter() {}

  static void print(int number, Turn turn, PrintWriter out) {
    out.printf(
        "  Turn %d, %s, %d tokens in, %d out%s%n",
        number,
        turn.startedAt().truncatedTo(ChronoUnit.SECONDS),
        turn.usage().inputTokens(),
        turn.usage().outputTokens(),
        turn.failed() ? ", failed" : "");
    line("user", text(turn.user()), out);
    turn.steps().forEach(step -> line(step.kind().label(), describe(step), out));
    line("assistant", text(turn.reply()), out);
    turn.flags().forEach(flag -> line("flag", flag, out));
  }

  private static @Nullable String text(@Nullable Message message) {
    return message == null ? null : message.text();
  }

  private static String describe(Step step) {
    String description =
        step.kind() == Step.Kind.LLM
            ? step.name()
            : "%s %s -> %s"
                .formatted(step.name(), shortened(step.input()), shortened(step.output()));
    return step.error() == null ? description : description + ", failed: " + step.error();
  }

  private static String shortened(JsonNode value) {
    String json = value.toString();
    return json.codePointCount(0, json.length()) <= MAX_VALUE
        ? json
        : json.substring(0, json.offsetByCodePoints(0, MAX_VALUE)) + '…';
  }

  private static void line(String label, @Nullable String text, PrintWriter out) {
    if (text != null) {
      out.printf("    %-11s%s%n", label, Terminal.inert(text));
    }
  }
}
