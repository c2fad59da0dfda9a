package dev.turnbook.reader.dialect;

import dev.turnbook.reader.voicecall.EndReasons;
import dev.turnbook.reader.voicecall.VoiceCallKeys;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;

/**
 * The spans that Turnbook itself writes for a platform's report of a voice call. Their tools and
 * tokens follow the GenAI conventions.
 */
record ReportedVoiceCall(SpanFields fields, VoiceValues values) implements Dialect, VoiceFacts {
  static @Nullable Dialect recognise(SpanFields span) {
    return span.has(KeyFamily.REPORTED_VOICE_CALL)
        ? new ReportedVoiceCall(span, new VoiceValues(span))
        : null;
  }

  /**
   * The end reason is judged on reading, so that additions to {@link EndReasons} reach stored voice
   * calls.
   */
  @Override
  public @Nullable String error() {
    String reason = fields.nameOrId(VoiceCallKeys.END_REASON);
    return reason != null && EndReasons.isFault(reason) ? reason : null;
  }

  @Override
  public @Nullable Cue cue() {
    if (fields.has(VoiceCallKeys.USER_TEXT)) {
      return values.isTrue(VoiceCallKeys.BACKCHANNEL) ? Cue.OVERHEARD : Cue.HEARD;
    }
    return fields.has(VoiceCallKeys.AGENT_TEXT) ? Cue.SPOKEN : null;
  }

  @Override
  public @Nullable String words() {
    return values.words(VoiceCallKeys.USER_TEXT, VoiceCallKeys.AGENT_TEXT);
  }

  @Override
  public @Nullable Long position() {
    return values.whole(VoiceCallKeys.POSITION);
  }

  @Override
  public boolean interrupted() {
    return values.isTrue(VoiceCallKeys.INTERRUPTED);
  }

  @Override
  public @Nullable Long firstAudioMs() {
    return values.whole(VoiceCallKeys.FIRST_AUDIO_MS);
  }

  @Override
  public @Nullable Long modelMs() {
    return values.whole(VoiceCallKeys.MODEL_MS);
  }

  @Override
  public @Nullable Long speechMs() {
    return values.whole(VoiceCallKeys.SPEECH_MS);
  }

  @Override
  public boolean isTyped() {
    return values.isTrue(VoiceCallKeys.TYPED);
  }

  @Override
  public @Nullable BigDecimal voiceCallCost() {
    return UsageValues.cost(fields, VoiceCallKeys.COST);
  }

  @Override
  public List<Recording> recordings() {
    return values.recordingsUnder(VoiceCallKeys.RECORDING);
  }

  @Override
  public @Nullable Retrieval retrieval() {
    if (!fields.has(VoiceCallKeys.RETRIEVAL)) {
      return null;
    }
    JsonNode search = fields.object(VoiceCallKeys.RETRIEVAL);
    Long ms = VoiceValues.secondsAsMs(search.path("rag_latency_secs"));
    return new Retrieval(
        search.path("retrieval_query").asString(""),
        search.has("chunks") ? search.path("chunks") : NullNode.getInstance(),
        ms == null ? 0 : ms);
  }
}
