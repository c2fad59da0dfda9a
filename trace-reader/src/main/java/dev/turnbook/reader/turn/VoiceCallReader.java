package dev.turnbook.reader.turn;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import dev.turnbook.reader.dialect.VoiceFacts;
import dev.turnbook.reader.shape.Utterance;
import dev.turnbook.shared.message.Message;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Reads the turns of a trace that is a whole voice call, in speaking order. */
final class VoiceCallReader {
  private VoiceCallReader() {}

  static List<Turn> read(ObservedTrace voiceCall) {
    List<VoiceFacts> voiceFacts = SpokenTurnReader.voiceFactsOf(voiceCall.topDown());
    SpokenTurnReader.VoiceCallTraits traits =
        new SpokenTurnReader.VoiceCallTraits(
            voiceFacts.stream().anyMatch(VoiceFacts::isTyped)
                && voiceFacts.stream().allMatch(facts -> facts.firstAudioMs() == null),
            voiceFacts.stream().anyMatch(facts -> facts.cue() == VoiceFacts.Cue.HEARD));
    List<ObservedTrace> slices = VoiceCallCutter.cut(voiceCall);
    List<Turn> turns =
        new ArrayList<>(
            slices.stream().map(slice -> SpokenTurnReader.read(slice, traits)).toList());
    if (!traits.transcribed()) {
      dropGreetingPrompt(turns, slices.get(0));
    }
    if (slices.size() > 1) {
      turns = new ArrayList<>(TurnReader.withOuterSpans(turns, voiceCall, slices));
    }
    if (voiceFacts.stream().allMatch(facts -> facts.cue() == null)) {
      List<Utterance> transcript =
          voiceFacts.stream()
              .map(VoiceFacts::transcript)
              .filter(lines -> !lines.isEmpty())
              .findFirst()
              .orElse(List.of());
      turns = transcript.isEmpty() ? turns : VoiceTranscriptTurns.of(transcript, turns);
    }
    addRecordings(turns, voiceCall.around(slices));
    addCost(turns, voiceFacts);
    keepStartsInOrder(turns);
    return List.copyOf(turns);
  }

  /**
   * Removes the app's request for a greeting, which looks like a user message. A spoken first turn
   * in which nobody waited for an answer is such a greeting, and the request stays the model's last
   * question until the caller speaks.
   */
  private static void dropGreetingPrompt(List<Turn> turns, ObservedTrace opening) {
    Message prompt = turns.get(0).user();
    SpanNode source = Question.of(opening).source();
    if (prompt == null
        || source == null
        || !source.observation().voiceFacts().mayHoldGreetingPrompt()) {
      return;
    }
    for (int i = 0; i < turns.size(); i++) {
      Turn turn = turns.get(i);
      Voice voice = turn.voice();
      if (voice == null
          || voice.timeToFirstAudioMs() != null
          || (turn.user() != null && !prompt.equals(turn.user()))) {
        return;
      }
      turns.set(i, turn.asSpoken(null, turn.reply(), turn.steps(), voice));
    }
  }

  private static void addRecordings(List<Turn> turns, List<SpanNode> around) {
    List<VoiceFacts.Recording> recordings =
        Voice.of(SpokenTurnReader.voiceFactsOf(around)).recordings();
    if (!recordings.isEmpty()) {
      Turn first = turns.get(0);
      Voice voice = requireNonNullElse(first.voice(), Voice.UNKNOWN).with(recordings);
      turns.set(0, first.asSpoken(first.user(), first.reply(), first.steps(), voice));
    }
  }

  /**
   * A voice call's cost covers the calls of all its turns. The last turn takes what it cost beyond
   * the calls that have costs of their own.
   */
  private static void addCost(List<Turn> turns, List<VoiceFacts> voiceFacts) {
    BigDecimal total =
        voiceFacts.stream()
            .map(VoiceFacts::voiceCallCost)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(BigDecimal.ZERO);
    Usage counted = turns.stream().map(Turn::usage).reduce(Usage.NONE, Usage::plus);
    BigDecimal rest = total.subtract(requireNonNullElse(counted.cost(), BigDecimal.ZERO));
    if (total.signum() > 0) {
      turns.replaceAll(turn -> turn.withCharges(Lists.transform(turn.charges(), Charge::asPaid)));
    }
    if (rest.signum() > 0) {
      Turn last = turns.get(turns.size() - 1);
      List<Charge> charges = new ArrayList<>(last.charges());
      charges.add(Charge.of(null, 0, Usage.NONE.withCost(rest)));
      turns.set(turns.size() - 1, last.withCharges(charges));
    }
  }

  /** Turns are shown by start time, and ties keep their order, so no start may go back. */
  private static void keepStartsInOrder(List<Turn> turns) {
    for (int i = 1; i < turns.size(); i++) {
      Instant earliest = turns.get(i - 1).startedAt();
      if (turns.get(i).startedAt().isBefore(earliest)) {
        turns.set(i, turns.get(i).withStart(earliest));
      }
    }
  }
}
