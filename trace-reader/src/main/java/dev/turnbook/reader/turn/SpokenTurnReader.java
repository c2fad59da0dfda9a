package dev.turnbook.reader.turn;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.dialect.Activity;
import dev.turnbook.reader.dialect.Observation;
import dev.turnbook.reader.dialect.VoiceFacts;
import dev.turnbook.reader.shape.InlineData;
import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.message.Role;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.StringNode;

/**
 * Reads one turn of a voice call. What speech recognition heard and speech synthesis spoke is
 * preferred to what the models were given and wrote.
 */
final class SpokenTurnReader {
  /**
   * What holds for the whole voice call.
   *
   * @param typed whether it was a text chat on a voice platform
   * @param transcribed whether the caller's words have spans of their own
   */
  record VoiceCallTraits(boolean typed, boolean transcribed) {}

  /** A step, or words of the agent, at its place in the turn. */
  private record Moment(long order, @Nullable Step step, @Nullable String words) {}

  private final ObservedTrace trace;
  private final SpanTimes times;
  private final VoiceCallTraits traits;
  private final boolean byPosition;
  private final List<SpanNode> lines;
  private final Map<SpanNode, Step> speechSteps = new HashMap<>();

  private SpokenTurnReader(ObservedTrace trace, VoiceCallTraits traits) {
    this.trace = trace;
    this.traits = traits;
    this.times = new SpanTimes(trace, new HashSet<>());
    this.lines = lines(trace);
    this.byPosition =
        lines.stream().anyMatch(line -> line.observation().voiceFacts().position() != null);
  }

  static Turn read(ObservedTrace trace, VoiceCallTraits traits) {
    return new SpokenTurnReader(trace, traits).read(TurnReader.readOne(trace));
  }

  static List<VoiceFacts> voiceFactsOf(List<SpanNode> spans) {
    return spans.stream().map(node -> node.observation().voiceFacts()).toList();
  }

  private Turn read(Turn plain) {
    Voice voice = Voice.of(voiceFactsOf(trace.topDown()));
    boolean audible =
        lines.stream().anyMatch(line -> cue(line) != VoiceFacts.Cue.REPLY)
            || traits.transcribed()
            || voiceFactsOf(trace.topDown()).stream().anyMatch(VoiceFacts::isSpeechToSpeech);
    if (!audible) {
      boolean silent = voice.timeToFirstAudioMs() == null && voice.recordings().isEmpty();
      return silent ? plain : plain.asSpoken(plain.user(), plain.reply(), plain.steps(), voice);
    }
    for (SpanNode line : lines) {
      if (!traits.typed() && cue(line) != VoiceFacts.Cue.REPLY) {
        speechSteps.put(line, speechStep(line));
      }
    }
    List<Step> steps = new ArrayList<>();
    Message reply = toStepsAndReply(moments(plain.steps()), steps);
    boolean knowsReply = lines.stream().anyMatch(SpokenTurnReader::isAgentSpeech) || byPosition;
    return plain
        .asSpoken(
            user(plain),
            knowsReply ? reply : plain.reply(),
            List.copyOf(steps),
            traits.typed() ? null : voice)
        .withCharges(UsageCounter.chargesOf(trace, new ModelCalls(trace), speechSteps));
  }

  /**
   * The caller's words. If none were heard, a model's last question is not used: it is from an
   * earlier turn, or is the app's prompt.
   */
  private @Nullable Message user(Turn plain) {
    Message heard =
        message(
            Role.USER,
            lines.stream()
                .filter(line -> cue(line) == VoiceFacts.Cue.HEARD)
                .map(SpokenTurnReader::words)
                .filter(Objects::nonNull)
                .toList());
    if (heard != null) {
      return heard;
    }
    SpanNode source = Question.of(trace).source();
    boolean shownToModel =
        source != null
            && (source.is(Activity.MODEL)
                || source.observation().voiceFacts().mayHoldGreetingPrompt());
    return traits.transcribed() && shownToModel ? null : plain.user();
  }

  private List<Moment> moments(List<Step> others) {
    Map<String, SpanNode> byId = new HashMap<>();
    trace.topDown().forEach(node -> byId.put(node.span().id(), node));
    List<Moment> moments = new ArrayList<>();
    List<Moment> said = new ArrayList<>();
    for (SpanNode line : lines) {
      boolean byAgent = isAgentSpeech(line);
      Moment moment =
          new Moment(
              order(line, times.start(line)), speechSteps.get(line), byAgent ? words(line) : null);
      (cue(line) == VoiceFacts.Cue.SPOKEN || cue(line) == VoiceFacts.Cue.PREPARED ? said : moments)
          .add(moment);
    }
    for (SpanNode node : trace.topDown()) {
      VoiceFacts.Retrieval search = node.observation().voiceFacts().retrieval();
      if (search != null) {
        Instant start = times.start(node);
        moments.add(new Moment(order(node, start), Step.of(search, node.span().id(), start), null));
      }
    }
    Map<String, Observation> results = resultsByToolCall();
    for (Step step : others) {
      SpanNode node = byId.get(step.spanId());
      Long ms =
          node != null && step.kind() == Step.Kind.LLM
              ? node.observation().voiceFacts().modelMs()
              : null;
      Step timed = ms == null ? step : step.withDuration(ms);
      Observation result = step.output().isNull() ? results.get(step.callId()) : null;
      moments.add(
          new Moment(
              order(node, step.startedAt()),
              result == null ? timed : timed.withResult(result.output(), result.error()),
              null));
    }
    moments.addAll(said);
    moments.sort(Comparator.comparingLong(Moment::order));
    return moments;
  }

  /** A speech-to-speech service reports a tool's result on a span of its own. */
  private Map<String, Observation> resultsByToolCall() {
    Map<String, Observation> results = new HashMap<>();
    for (SpanNode node : trace.topDown()) {
      String id = node.is(Activity.CHORE) ? node.observation().callId() : null;
      if (id != null) {
        results.put(id, node.observation());
      }
    }
    return results;
  }

  /**
   * Fills {@code steps} and returns the reply. Words before a tool call become its preamble, unless
   * they are the turn's last words, as before hanging up.
   */
  private static @Nullable Message toStepsAndReply(List<Moment> moments, List<Step> steps) {
    int lastWords = -1;
    for (int i = 0; i < moments.size(); i++) {
      lastWords = moments.get(i).words() == null ? lastWords : i;
    }
    List<String> said = new ArrayList<>();
    for (int i = 0; i < moments.size(); i++) {
      Moment moment = moments.get(i);
      Step step = moment.step();
      if (moment.words() != null) {
        said.add(moment.words());
      }
      if (step != null && step.kind() == Step.Kind.TOOL && lastWords >= 0) {
        boolean introduced = i < lastWords && !said.isEmpty();
        step = step.withPreamble(introduced ? joined(said) : null);
        if (introduced) {
          said.clear();
        }
      }
      if (step != null) {
        steps.add(step);
      }
    }
    return message(Role.ASSISTANT, said);
  }

  private Step speechStep(SpanNode line) {
    Observation observation = line.observation();
    boolean heard = cue(line) == VoiceFacts.Cue.HEARD || cue(line) == VoiceFacts.Cue.OVERHEARD;
    Step.Kind kind = heard ? Step.Kind.STT : Step.Kind.TTS;
    String words = words(line);
    JsonNode none = NullNode.getInstance();
    JsonNode text = words == null ? none : StringNode.valueOf(words);
    // On a span that is more than speech, the model named is the language model.
    String model = line.is(Activity.CHORE) ? observation.model() : null;
    Usage usage = line.is(Activity.CHORE) ? Usage.of(observation) : Usage.NONE;
    Step step =
        new Step(
            kind,
            requireNonNullElse(model, kind.label()),
            line.span().id(),
            times.start(line),
            times.end(line),
            heard ? none : text,
            heard ? text : none,
            line.is(Activity.MODEL) ? null : observation.error(), // The model's step has the error.
            model,
            usage.equals(Usage.NONE) ? null : usage,
            billedSpeech(line, heard ? null : words),
            null,
            null);
    Long ms = observation.voiceFacts().speechMs();
    return ms == null ? step : step.withDuration(ms);
  }

  /** Null for a step that failed, and for a guess at audio that a later span recognises again. */
  private @Nullable Speech billedSpeech(SpanNode line, @Nullable String spoken) {
    if (cue(line) == VoiceFacts.Cue.OVERHEARD || line.observation().error() != null) {
      return null;
    }
    VoiceFacts facts = line.observation().voiceFacts();
    long spanMs = Math.max(0, Duration.between(times.start(line), times.end(line)).toMillis());
    long written = spoken == null ? 0 : spoken.codePointCount(0, spoken.length());
    return new Speech(
        requireNonNullElse(facts.audioMs(), spanMs),
        requireNonNullElse(facts.spokenCharacters(), written));
  }

  private long order(@Nullable SpanNode node, Instant start) {
    if (byPosition) {
      return node == null ? Long.MAX_VALUE : node.position();
    }
    return ChronoUnit.NANOS.between(Instant.EPOCH, start);
  }

  /** The spans that have a cue. Of two nested spans with the same cue, the inner one counts. */
  private static List<SpanNode> lines(ObservedTrace trace) {
    List<SpanNode> lines = new ArrayList<>();
    for (int at = 0; at < trace.topDown().size(); at++) {
      SpanNode node = trace.topDown().get(at);
      if (node.is(Activity.TOOL)) {
        at = node.end() - 1;
      } else if (cue(node) != null) {
        SpanNode last = lines.isEmpty() ? null : lines.get(lines.size() - 1);
        if (last != null && last.contains(node) && cue(last) == cue(node)) {
          lines.remove(lines.size() - 1);
        }
        lines.add(node);
      }
    }
    return lines;
  }

  private static boolean isAgentSpeech(SpanNode line) {
    return cue(line) == VoiceFacts.Cue.SPOKEN || cue(line) == VoiceFacts.Cue.REPLY;
  }

  private static VoiceFacts.@Nullable Cue cue(SpanNode node) {
    return node.observation().voiceFacts().cue();
  }

  private static @Nullable String words(SpanNode line) {
    String words = line.observation().voiceFacts().words();
    return words == null ? null : InlineData.withoutBytes(words);
  }

  static @Nullable Message message(Role role, List<String> said) {
    return said.isEmpty() ? null : Message.of(role, joined(said));
  }

  private static String joined(List<String> said) {
    return said.stream().map(String::strip).collect(Collectors.joining(" "));
  }
}
