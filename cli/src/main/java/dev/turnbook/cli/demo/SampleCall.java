package dev.turnbook.cli.demo;

import static dev.turnbook.cli.demo.SampleTrace.attribute;
import static dev.turnbook.cli.demo.SampleTrace.set;
import static java.util.Objects.requireNonNull;

import dev.turnbook.cli.demo.ChatScript.Step;
import dev.turnbook.cli.demo.ChatScript.Turn;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.trace.v1.Span;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/** Plays a script as a phone call, in the one trace that LiveKit Agents would send. */
final class SampleCall {
  /** The shop's own model, which has no price. */
  private static final String MODEL = "shop-voice";

  private final Random random = new Random(5);
  private final SampleTrace trace;
  private final Span.Builder session;
  private long inputTokens = 180;

  private SampleCall(ChatScript script, Instant now) {
    trace = new SampleTrace(script.service(), script.start(now));
    session = trace.root("agent_session");
    set(session, "session.id", requireNonNull(script.id()));
    set(session, "lk.agent_name", script.agent());
    Map<String, String> labels = new TreeMap<>(script.labels());
    labels.put("channel", "phone");
    labels.forEach((key, value) -> set(session, key, value));
  }

  static ExportTraceServiceRequest trace(ChatScript script, Instant now, String recordingUrl) {
    SampleCall call = new SampleCall(script, now);
    List<Turn> turns = script.turns();
    call.exchange(turns.get(0));
    call.record(recordingUrl);
    turns.stream().skip(1).forEach(call::exchange);
    call.trace.endAfter(call.session, 700);
    return call.trace.request();
  }

  private void exchange(Turn turn) {
    hear(turn.user());
    answer(turn);
  }

  /** This falls in the first turn, where voice platforms too have a whole call's recording. */
  private void record(String url) {
    Span.Builder span = trace.child(session, "start_recording");
    set(span, "conversation.recording.chime", url);
    trace.endAfter(span, 200);
  }

  private void hear(String words) {
    trace.pause(1200);
    Span.Builder heard = trace.child(session, "user_turn");
    set(heard, "lk.user_transcript", words);
    attribute(heard, "lk.transcript_confidence").setDoubleValue(random.nextInt(78, 99) / 100.0);
    trace.endAfter(heard, words.length() * 45L);
  }

  private void answer(Turn turn) {
    Span.Builder span = trace.child(session, "agent_turn");
    think(span);
    trace.pause(TimeUnit.SECONDS.toMillis(turn.silentSeconds()));
    for (Step step : turn.steps()) {
      Span.Builder tool = trace.tool(span, step.tool(), 520);
      set(tool, "gen_ai.tool.call.arguments", step.input());
      set(tool, "gen_ai.tool.call.result", step.output());
      think(span);
    }
    Span.Builder speech = trace.child(span, "tts_request");
    set(speech, "lk.input_text", turn.reply());
    trace.endAfter(speech, turn.reply().length() * 12L);
    set(span, "lk.response.text", turn.reply());
    attribute(span, "lk.interrupted").setBoolValue(turn.interrupted());
    attribute(span, "lk.e2e_latency")
        .setDoubleValue(
            random.nextInt(60, 90) / 100.0 + turn.steps().size() + turn.silentSeconds());
    trace.endAfter(span, 0);
  }

  private void think(Span.Builder turn) {
    inputTokens += 35;
    trace.model(turn, MODEL, inputTokens, random.nextInt(10, 25));
  }
}
