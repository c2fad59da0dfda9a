package dev.turnbook.reader.score;

import dev.turnbook.reader.span.Attributes;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.voicecall.ElevenLabsCall;
import dev.turnbook.reader.voicecall.VoiceCallKeys;
import io.opentelemetry.proto.common.v1.AnyValue;
import org.jspecify.annotations.Nullable;

/** What a voice platform concludes about a whole voice call. */
public final class VoiceCallVerdicts {
  private static final String ELEVEN_LABS_ROOT = "elevenlabs.conversation";

  private VoiceCallVerdicts() {}

  /** Whether the span is the root of a voice call that a platform reported. */
  public static boolean isWholeVoiceCall(ReceivedSpan span) {
    return span.name().equals(ELEVEN_LABS_ROOT) || span.attributes().get(VoiceCallKeys.ID) != null;
  }

  /**
   * The verdict on ElevenLabs' own root span, as an evaluation's attributes. Null for other spans.
   */
  static @Nullable Attributes on(ReceivedSpan span) {
    AnyValue verdict =
        span.name().equals(ELEVEN_LABS_ROOT)
            ? span.attributes().get("elevenlabs.analysis.call_successful")
            : null;
    return verdict == null || verdict.getStringValue().isBlank()
        ? null
        : ElevenLabsCall.success(verdict.getStringValue());
  }
}
