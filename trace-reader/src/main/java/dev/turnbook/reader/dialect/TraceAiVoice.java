package dev.turnbook.reader.dialect;

import dev.turnbook.reader.shape.AppValues;
import dev.turnbook.reader.shape.Utterance;
import dev.turnbook.shared.message.Role;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Voice calls traced by hand with traceAI: a span for each turn, or the whole transcript on one
 * span.
 */
record TraceAiVoice(SpanFields fields, VoiceValues values) implements Dialect, VoiceFacts {
  private static final String STT = "stt_call";
  private static final String TTS = "tts_call";
  private static final Pattern TURN = Pattern.compile("turn_\\d{1,9}");

  static @Nullable Dialect recognise(SpanFields span) {
    String name = span.name();
    boolean own =
        span.has(KeyFamily.WHOLE_VOICE_CALL)
            || (span.has(KeyFamily.TRACE_AI)
                && (name.equals(STT) || name.equals(TTS) || isTurn(span)));
    return own ? new TraceAiVoice(span, new VoiceValues(span)) : null;
  }

  private static boolean isTurn(SpanFields span) {
    return span.name().startsWith("turn_") && TURN.matcher(span.name()).matches();
  }

  /** Speech spans come marked as a tool or a model, but are neither. */
  @Override
  public @Nullable Activity activity() {
    return cue() == null ? null : Activity.CHORE;
  }

  @Override
  public @Nullable String model() {
    Cue cue = cue();
    return cue == null
        ? null
        : fields.nameOrId(
            cue == Cue.HEARD ? "gen_ai.voice.stt.model" : "gen_ai.voice.tts.model", "model");
  }

  @Override
  public @Nullable String turnKey() {
    return isTurn(fields) ? fields.span().id() : null;
  }

  @Override
  public @Nullable Cue cue() {
    return switch (fields.name()) {
      case STT -> Cue.HEARD;
      case TTS -> Cue.SPOKEN;
      default -> null;
    };
  }

  @Override
  public @Nullable String words() {
    return values.words(cue() == Cue.HEARD ? "output.value" : "input.value");
  }

  @Override
  public @Nullable Long position() {
    return isTurn(fields) ? Long.valueOf(fields.name().substring("turn_".length())) : null;
  }

  @Override
  public @Nullable Double confidence() {
    return cue() == Cue.HEARD ? values.number("confidence") : null;
  }

  @Override
  public @Nullable Long firstAudioMs() {
    return isTurn(fields) ? values.whole("gen_ai.voice.latency.ttfb_ms") : null;
  }

  @Override
  public @Nullable BigDecimal voiceCallCost() {
    return UsageValues.cost(fields, "gen_ai.voice.cost.total");
  }

  @Override
  public List<Recording> recordings() {
    List<Recording> all =
        new ArrayList<>(
            values.recordingsUnder("conversation.recording.", "gen_ai.voice.recording."));
    all.addAll(values.recording("user", "input.audio.url"));
    all.addAll(values.recording("assistant", "output.audio.url"));
    return all;
  }

  /** Senders write up to three copies of the transcript, and the first one found is read. */
  @Override
  public List<Utterance> transcript() {
    for (String key :
        List.of(
            "conversation.transcript", "fi.conversation.transcript", "gen_ai.voice.transcript")) {
      JsonNode whole = fields.at(key);
      if (whole.isArray() && !whole.isEmpty()) {
        return lines(whole);
      }
    }
    JsonNode indexed = fields.indexed("conversation.transcript.");
    return indexed == null ? List.of() : lines(indexed);
  }

  private static List<Utterance> lines(JsonNode transcript) {
    List<Utterance> lines = new ArrayList<>();
    for (JsonNode line : transcript) {
      String words = line.path("content").asString("");
      switch (line.path("role").asString("").toLowerCase(Locale.ROOT)) {
        case "user", "customer" -> lines.addAll(AppValues.text(words, Role.USER));
        case "assistant", "agent", "bot" -> lines.addAll(AppValues.text(words, Role.ASSISTANT));
        default -> {}
      }
    }
    return lines;
  }
}
