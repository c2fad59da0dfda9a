package dev.turnbook.reader.dialect;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;

/** ElevenLabs Agents: the spans made after a voice call, and those streamed during it. */
record ElevenLabs(SpanFields fields, VoiceValues values) implements Dialect, VoiceFacts {
  private static final String PREFIX = "elevenlabs.";
  private static final String TOOL = PREFIX + "tool.";
  private static final String USAGE = PREFIX + "llm_usage.";
  private static final String METRIC = PREFIX + "metric.convai_";
  private static final String USER_TEXT = PREFIX + "user.text";
  private static final String AGENT_TEXT = PREFIX + "agent.text";
  private static final Pattern OWN_SPAN =
      Pattern.compile("elevenlabs\\.(conversation$|recv\\.|turn\\.|event\\.|tool\\.)");
  private static final Pattern LIVE_TURN = Pattern.compile("elevenlabs\\.turn\\.(\\d{1,9})");

  static @Nullable Dialect recognise(SpanFields span) {
    return span.name().startsWith(PREFIX) && OWN_SPAN.matcher(span.name()).lookingAt()
        ? new ElevenLabs(span, new VoiceValues(span))
        : null;
  }

  /**
   * Only a span with usage is a model call. A greeting names a model too, without having called it.
   */
  @Override
  public Activity activity() {
    if (fields.name().startsWith(TOOL)) {
      return Activity.TOOL;
    }
    return fields.hasKeyUnder(USAGE) ? Activity.MODEL : Activity.OTHER;
  }

  @Override
  public @Nullable String name(Activity activity) {
    return activity == Activity.TOOL
        ? requireNonNullElse(fields.nameOrId(TOOL + "name"), fields.name().substring(TOOL.length()))
        : null;
  }

  /** The model as named, else taken from a usage key. A model's name may itself hold dots. */
  @Override
  public @Nullable String model() {
    String named = fields.nameOrId(PREFIX + "producing_llm");
    List<String> usage = values.keysUnder(USAGE);
    if (named != null || usage.isEmpty()) {
      return named;
    }
    String rest = usage.get(0).substring(USAGE.length());
    return rest.contains(".") ? rest.substring(0, rest.lastIndexOf('.')) : null;
  }

  @Override
  public @Nullable String turnKey() {
    return LIVE_TURN.matcher(fields.name()).matches() ? fields.name() : null;
  }

  @Override
  public @Nullable JsonNode input(Activity activity) {
    return fields.json(TOOL + "params");
  }

  @Override
  public @Nullable JsonNode output(Activity activity) {
    return activity == Activity.TOOL ? fields.json(TOOL + "result") : fields.asSent(AGENT_TEXT);
  }

  /** ElevenLabs' own input count leaves out the cached tokens. */
  @Override
  public @Nullable Long tokens(TokenKind kind) {
    return switch (kind) {
      case INPUT ->
          tokensOf(".input") + tokensOf(".input_cache_read") + tokensOf(".input_cache_write");
      case OUTPUT -> tokensOf(".output_total");
      case CACHED -> tokensOf(".input_cache_read");
      case CACHE_WRITE -> tokensOf(".input_cache_write");
      case REASONING -> null;
    };
  }

  @Override
  public @Nullable BigDecimal cost() {
    return values.keysUnder(USAGE).stream()
        .map(key -> UsageValues.toCost(fields.object(key).path("price")))
        .filter(Objects::nonNull)
        .reduce(BigDecimal::add)
        .orElse(null);
  }

  @Override
  public @Nullable String error() {
    return "failed".equals(fields.nameOrId(PREFIX + "status"))
        ? requireNonNullElse(fields.nameOrId(PREFIX + "termination_reason"), "failed")
        : null;
  }

  /** The root's status is an error whenever the caller was not the one to hang up. */
  @Override
  public boolean trustsStatus() {
    return !fields.name().equals(PREFIX + "conversation");
  }

  @Override
  public @Nullable Cue cue() {
    if (fields.name().contains("tentative") || activity() == Activity.TOOL || words() == null) {
      return null;
    }
    if (values.words(USER_TEXT) != null) {
      return values.isTrue(PREFIX + "ignored_as_backchannel") ? Cue.OVERHEARD : Cue.HEARD;
    }
    return isCorrection() ? null : Cue.SPOKEN;
  }

  @Override
  public @Nullable String words() {
    return values.words(USER_TEXT, AGENT_TEXT);
  }

  @Override
  public @Nullable Long position() {
    Matcher live = LIVE_TURN.matcher(fields.name());
    return live.matches() ? Long.valueOf(live.group(1)) : values.whole(PREFIX + "turn.index");
  }

  @Override
  public boolean interrupted() {
    return values.isTrue(PREFIX + "interrupted")
        || fields.name().equals(PREFIX + "event.interruption")
        || isCorrection();
  }

  @Override
  public @Nullable Long firstAudioMs() {
    return values.whole(METRIC + "ttf_audio_since_silence_ms");
  }

  /** A transcript entry's span lasts until the next one begins, so only the metrics tell times. */
  @Override
  public Long modelMs() {
    return firstMetric("llm_service_tt_last_sentence_ms", "llm_service_ttfb_ms");
  }

  @Override
  public Long speechMs() {
    return firstMetric(cue() == Cue.SPOKEN ? "tts_service_ttfb_ms" : "turn_asr_latency_ms");
  }

  @Override
  public boolean isTyped() {
    return fields.has(METRIC + "ttf_response_since_user_message_ms");
  }

  @Override
  public @Nullable BigDecimal voiceCallCost() {
    return UsageValues.cost(fields, PREFIX + "cost_fiat");
  }

  @Override
  public @Nullable Retrieval retrieval() {
    String query = values.words(PREFIX + "rag.retrieval_query");
    return query == null
        ? null
        : new Retrieval(
            query,
            NullNode.getInstance(),
            requireNonNullElse(values.whole(PREFIX + "rag.latency_ms"), 0L));
  }

  /** Whether the span only restates an answer that the caller cut off. */
  private boolean isCorrection() {
    return fields.name().equals(PREFIX + "event.agent_response_correction");
  }

  private long firstMetric(String... names) {
    for (String name : names) {
      Long ms = values.whole(METRIC + name);
      if (ms != null) {
        return ms;
      }
    }
    return 0;
  }

  private long tokensOf(String kind) {
    return values.keysUnder(USAGE).stream()
        .filter(key -> key.endsWith(kind))
        .mapToLong(key -> requireNonNullElse(UsageValues.countIn(fields, key, "/tokens"), 0L))
        .sum();
  }
}
