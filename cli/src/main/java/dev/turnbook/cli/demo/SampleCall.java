package dev.turnbook.cli.demo;

import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.trace.v1.Span;
import java.time.Instant;

/** A made-up phone call, as the one trace that LiveKit Agents would send. */
final class SampleCall {
  private static final String CHAT = "call-pickup";

  private final SampleTrace trace;
  private final Span.Builder session;

  private SampleCall(Instant start) {
    trace = new SampleTrace(start);
    session = trace.root("agent_session");
    SampleTrace.set(session, "session.id", CHAT);
    SampleTrace.set(session, "lk.agent_name", "phone-desk");
    SampleTrace.set(session, "channel", "phone");
  }

  static ExportTraceServiceRequest at(Instant start, String recordingUrl) {
    return new SampleCall(start).write(recordingUrl);
  }

  private ExportTraceServiceRequest write(String recordingUrl) {
    hear("Hi, when can I pick up my bike?", 0.96);
    speak(think(210, 11), "Happy to check. What is your ticket number?", 0.71);

    hear("It's forty, no, fourteen.", 0.62);
    Span.Builder lookup = think(248, 17);
    SampleTrace.set(
        trace.tool(lookup, "repair_status", "{\"ticket\":14}", 520),
        "gen_ai.tool.call.result",
        "{\"state\":\"ready\",\"work\":\"new chain\"}");
    trace.model(lookup, 301, 24);
    SampleTrace.attribute(lookup, "lk.interrupted").setBoolValue(true);
    speak(lookup, "It is ready. We fitted a new chain, and we also noticed that", 1.84);

    hear("Great, are you open on Saturday?", 0.93);
    speak(think(352, 12), "Yes, from nine until two.", 0.66);

    Span.Builder upload = trace.child(session, "save_recording");
    SampleTrace.set(upload, "conversation.recording.chime", recordingUrl);
    trace.endAfter(upload, 200);
    trace.endAfter(session, 700);
    return trace.request();
  }

  private void hear(String words, double confidence) {
    trace.pause(1200);
    Span.Builder heard = trace.child(session, "user_turn");
    SampleTrace.set(heard, "lk.user_transcript", words);
    SampleTrace.attribute(heard, "lk.transcript_confidence").setDoubleValue(confidence);
    trace.endAfter(heard, words.length() * 45L);
  }

  private Span.Builder think(long inputTokens, long outputTokens) {
    Span.Builder turn = trace.child(session, "agent_turn");
    trace.model(turn, inputTokens, outputTokens);
    return turn;
  }

  private void speak(Span.Builder turn, String words, double firstAudioSeconds) {
    Span.Builder speech = trace.child(turn, "tts_request");
    SampleTrace.set(speech, "lk.input_text", words);
    trace.endAfter(speech, words.length() * 12L);
    SampleTrace.set(turn, "lk.response.text", words);
    SampleTrace.attribute(turn, "lk.e2e_latency").setDoubleValue(firstAudioSeconds);
    trace.endAfter(turn, 0);
  }
}
