package dev.turnbook.reader.turn;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.story.TestSpan;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.message.Message;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads turns from test spans, and checks on the way what must be true of every turn. */
final class Reading {
  private Reading() {}

  static Turn turnOf(TestSpan root) {
    return turnOf(root.spans());
  }

  static Turn turnOf(List<ReceivedSpan> spans) {
    List<Turn> turns = turnsOf(spans);
    assertThat(turns).hasSize(1);
    return turns.get(0);
  }

  static List<Turn> turnsOf(List<ReceivedSpan> spans) {
    List<Turn> turns = Turns.read(spans);
    List<ReceivedSpan> shuffled = new ArrayList<>(spans);
    Collections.shuffle(shuffled, new Random(1));
    assertThat(Turns.read(shuffled)).as("in another order").isEqualTo(turns);

    assertThat(turns).isNotEmpty().isSortedAccordingTo(Comparator.comparing(Turn::startedAt));
    for (Turn turn : turns) {
      assertThat(Json.OWN.readValue(Json.OWN.writeValueAsBytes(turn), Turn.class))
          .as("stored and loaded")
          .isEqualTo(turn);
      assertThat(turn.charges())
          .as("no tokens are left out of the count of unpriced calls")
          .allMatch(charge -> charge.calls() > 0 || !charge.usage().hasTokens());
      assertThat(turn.endedAt()).isAfterOrEqualTo(turn.startedAt());
    }
    return turns;
  }

  static Usage tokens(long input, long output) {
    return new Usage(input, output, 0, 0, 0, null);
  }

  /** The turns of a chat in which each root is a trace, a minute after the one before. */
  static List<Turn> chatOf(TestSpan... roots) {
    return joined(IntStream.range(0, roots.length).mapToObj(n -> turnOf(roots[n].spans(n))));
  }

  static List<Turn> joined(Stream<Turn> parts) {
    List<Turn> inOrder = parts.sorted(Comparator.comparing(Turn::startedAt)).toList();
    return TurnLink.group(inOrder, Turn::link).stream().map(Turns::join).toList();
  }

  /** The user's message and the reply, with a dash for none. */
  static String exchange(Turn turn) {
    return text(turn.user()) + " / " + text(turn.reply());
  }

  static String exchange(TestSpan root) {
    return exchange(turnOf(root));
  }

  static List<Step> steps(Turn turn, Step.Kind kind) {
    return turn.steps().stream().filter(step -> step.kind() == kind).toList();
  }

  /** Each tool step as {@code name(input)=output}, with a tilde before those that have no span. */
  static List<String> tools(Turn turn) {
    return steps(turn, Step.Kind.TOOL).stream()
        .map(
            step ->
                "%s%s(%s)=%s"
                    .formatted(
                        step.spanId() == null ? "~" : "", step.name(), step.input(), step.output())
                    .replace('"', '\''))
        .toList();
  }

  static List<String> tools(TestSpan root) {
    return tools(turnOf(root));
  }

  private static String text(Message message) {
    return message == null ? "-" : requireNonNullElse(message.text(), "(media)");
  }
}
