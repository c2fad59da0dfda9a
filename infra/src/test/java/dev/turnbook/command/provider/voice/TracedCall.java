package dev.turnbook.command.provider.voice;

import static dev.turnbook.infra.support.TestSpan.aSpan;

import dev.turnbook.infra.support.TestSpan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Makes the spans of a voice call in one trace, in the order in which they end. */
final class TracedCall {
  enum Shape {
    LIVEKIT,
    PIPECAT,
    TRACEAI
  }

  private record Timed(TestSpan span, long end) {}

  private final List<Timed> spans = new ArrayList<>();
  private final Shape shape;
  private final @Nullable String chat;
  private final Random random;
  private final int rarity;
  private final TestSpan root;
  private long now;

  /** Each oddity happens once in {@code rarity} chances, or never when that is 0. */
  TracedCall(Shape shape, @Nullable String chat, Random random, int rarity) {
    this.shape = shape;
    this.chat = chat;
    this.random = random;
    this.rarity = rarity;
    this.root = aSpan("call").with("session.id", chat);
  }

  TestSpan root() {
    return root;
  }

  /** Without the root. */
  List<TestSpan> turns(int count) {
    TestSpan session = shape == Shape.LIVEKIT ? root.child("agent_session") : root;
    TestSpan parent = session;
    int silentTurns = rarity == 0 ? 0 : random.nextInt(3) * random.nextInt(6);
    for (int turn = 0; turn < count; turn++) {
      parent = odd() ? add(session, "activity", 15_000) : random.nextInt(3) == 0 ? parent : session;
      now = turn * 10_000L - (odd() ? 25_000 : 0);
      boolean heard = turn >= silentTurns && !odd();
      String question = odd() ? "Yes" : "question" + turn;
      String reply = question.equals("Yes") ? "Good" : odd() ? null : "reply" + turn;
      switch (shape) {
        case LIVEKIT -> liveKit(parent, turn, heard ? question : null, reply);
        case PIPECAT -> pipecat(parent, turn, heard ? question : null, reply);
        case TRACEAI -> traceAi(parent, turn, heard ? question : null, reply);
      }
    }
    return spans.stream().sorted(Comparator.comparingLong(Timed::end)).map(Timed::span).toList();
  }

  /** In small batches, some spans late or repeated, and the root first, last or never. */
  List<List<TestSpan>> batches(int turns) {
    List<TestSpan> order = new ArrayList<>(turns(turns));
    for (int i = 0; i < order.size(); i++) {
      if (odd()) {
        Collections.swap(order, i, Math.min(order.size() - 1, i + random.nextInt(odd() ? 60 : 10)));
      }
      if (odd() && random.nextInt(8) == 0) {
        order.add(i, order.get(random.nextInt(order.size())).laterCopy());
      }
    }
    for (int i = 0; i < 4; i++) {
      decorate(root);
    }
    switch (random.nextInt(3)) {
      case 0 -> order.add(0, root);
      case 1 -> order.add(root.with("gen_ai.voice.cost.total", "9.5"));
      default -> {}
    }
    List<List<TestSpan>> batches = new ArrayList<>();
    for (int from = 0, to; from < order.size(); from = to) {
      to = Math.min(order.size(), from + 1 + random.nextInt(4));
      batches.add(order.subList(from, to));
    }
    return batches;
  }

  private void liveKit(TestSpan parent, int turn, String question, String reply) {
    if (question != null) {
      add(parent, "user_turn", 400).with("lk.user_transcript", question);
    }
    TestSpan agent =
        add(parent, "agent_turn", 5000)
            .with("lk.speech_id", "speech" + (odd() ? turn - 1 : turn))
            .with("lk.response.text", reply);
    model(add(agent, "llm_node", 2000), "llm_request", reply).with("gen_ai.operation.name", "chat");
    if (turn % 3 == 0) {
      add(agent, "function_tool", 300).with("lk.function_tool.name", "look_up");
    }
    add(agent, "tts_node", 400).with("lk.input_text", reply);
  }

  private void pipecat(TestSpan parent, int turn, String question, String reply) {
    TestSpan frame = add(parent, "turn", 8000).with("turn.number", turn);
    if (question != null) {
      add(frame, "stt", 400).with("transcript", question);
    }
    model(frame, "llm", reply)
        .with("output", reply)
        .with("input", "[{\"role\":\"user\",\"content\":\"Greet\"}]");
    add(frame, "tts", 400).with("text", reply);
  }

  private void traceAi(TestSpan parent, int turn, String question, String reply) {
    TestSpan frame =
        add(parent, "turn_" + (odd() ? random.nextInt(turn + 3) : turn), 8000)
            .with("fi.span.kind", "CHAIN");
    if (question != null) {
      add(frame, "stt_call", 400).with("fi.span.kind", "TOOL").with("output.value", question);
    }
    model(frame, "llm_call", reply).with("fi.span.kind", "LLM");
    add(frame, "tts_call", 400).with("fi.span.kind", "TOOL").with("input.value", reply);
  }

  private TestSpan model(TestSpan parent, String name, String reply) {
    return add(parent, name, 400)
        .with("gen_ai.usage.input_tokens", 1 + random.nextInt(50))
        .saying(null, reply);
  }

  private TestSpan add(TestSpan parent, String name, long millis) {
    now += 500;
    String scope = shape.name().toLowerCase(Locale.ROOT);
    TestSpan span =
        parent
            .child(name)
            .startingAt(Duration.ofMillis(now))
            .lasting(Duration.ofMillis(millis))
            .inScope(odd() ? scope + now : scope)
            .with("session.id", chat);
    spans.add(new Timed(span, now + millis));
    decorate(span);
    return span;
  }

  private void decorate(TestSpan span) {
    if (odd()) {
      switch (random.nextInt(8)) {
        case 0 -> span.failing("broke");
        case 1 -> span.with("gen_ai.usage.output_tokens", random.nextBoolean() ? "7" : "many");
        case 2 -> span.withResource("channel", "channel" + random.nextInt(9));
        case 3 -> span.with("gen_ai.voice.recording.url", "https://example.com/" + now);
        case 4 -> spans.add(new Timed(span.child("turnbook.log-events"), now));
        default ->
            span.with(random.nextBoolean() ? "intent" : "channel", "label" + random.nextInt(9));
      }
    }
  }

  private boolean odd() {
    return rarity > 0 && random.nextInt(rarity) == 0;
  }
}
