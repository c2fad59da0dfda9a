package dev.turnbook.reader.turn;

import dev.turnbook.reader.shape.Utterance;
import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.message.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Makes turns of a voice call whose whole transcript is on one span. The transcript has no times,
 * so a turn takes its steps and times from the traced turn with the same question. Without one, it
 * starts when the previous turn did.
 */
final class VoiceTranscriptTurns {
  private record Exchange(List<String> asked, List<String> answered, List<Turn> traced) {
    Exchange() {
      this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }

    @Nullable Message user() {
      return SpokenTurnReader.message(Role.USER, asked);
    }
  }

  private VoiceTranscriptTurns() {}

  static List<Turn> of(List<Utterance> transcript, List<Turn> traced) {
    List<Exchange> exchanges = exchanges(transcript);
    List<String> questions =
        exchanges.stream().map(exchange -> ToolCallKey.text(exchange.user())).toList();
    int at = 0;
    for (Turn turn : traced) {
      int from = exchanges.get(at).traced().isEmpty() ? at : at + 1;
      int ahead =
          questions.subList(from, questions.size()).indexOf(ToolCallKey.text(turn.user()).strip());
      at = ahead < 0 ? at : from + ahead;
      exchanges.get(at).traced().add(turn);
    }
    Voice ofVoiceCall =
        Voice.UNKNOWN.with(
            traced.stream()
                .map(Turn::voice)
                .filter(Objects::nonNull)
                .flatMap(voice -> voice.recordings().stream())
                .toList());
    List<Turn> turns = new ArrayList<>();
    Turn before = traced.get(0);
    for (Exchange exchange : exchanges) {
      before = exchange.traced().isEmpty() ? emptyAt(before) : Turns.join(exchange.traced());
      turns.add(
          before.asSpoken(
              exchange.user(),
              SpokenTurnReader.message(Role.ASSISTANT, exchange.answered()),
              before.steps(),
              turns.isEmpty() ? ofVoiceCall : Voice.UNKNOWN));
    }
    return turns;
  }

  private static List<Exchange> exchanges(List<Utterance> transcript) {
    List<Exchange> exchanges = new ArrayList<>(List.of(new Exchange()));
    for (Utterance line : transcript) {
      Exchange current = exchanges.get(exchanges.size() - 1);
      if (line.role() == Role.USER && !current.answered().isEmpty()) {
        current = new Exchange();
        exchanges.add(current);
      }
      (line.role() == Role.USER ? current.asked() : current.answered())
          .add(ToolCallKey.text(MessageHistory.words(line.role(), line.pieces())));
    }
    return exchanges;
  }

  private static Turn emptyAt(Turn other) {
    return Turn.empty(other.traceIds(), other.startedAt(), other.startedAt(), TurnLink.NONE);
  }
}
