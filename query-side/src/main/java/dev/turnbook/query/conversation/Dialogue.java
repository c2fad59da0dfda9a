package dev.turnbook.query.conversation;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonRawValue;
import dev.turnbook.query.matching.Exchange;
import dev.turnbook.query.matching.TranscriptOutline;
import dev.turnbook.query.matching.TurnMatch;
import dev.turnbook.query.matching.TurnMatcher;
import dev.turnbook.query.model.ChatRows;
import dev.turnbook.query.model.ChatScores;
import dev.turnbook.query.model.Document;
import dev.turnbook.query.model.Head;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.reader.turn.TurnLink;
import dev.turnbook.reader.turn.Turns;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.score.Score;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A chat's messages, and its turns matched to them.
 *
 * @param messages a JSON array, as imported or as built from the turns
 * @param scores those of no single turn
 */
public record Dialogue(@JsonRawValue String messages, List<TurnView> turns, List<Score> scores) {
  public static Dialogue of(Head head, ChatRows rows) {
    List<Turn> turns = joined(rows.turns(head.id()));
    List<Score> scores = ChatScores.of(head, rows).all();
    return head.transcriptExpired()
        ? of(
            "[]", turns, Collections.nCopies(turns.size(), new TurnMatch(List.of(), false)), scores)
        : of(turns, rows.document(head.id(), Document.MESSAGES), scores);
  }

  /** Takes the turns of single traces, in order, and the imported messages if there are any. */
  public static Dialogue of(List<Turn> parts, Optional<byte[]> imported) {
    return of(joined(parts), imported, List.of());
  }

  private static Dialogue of(List<Turn> turns, Optional<byte[]> imported, List<Score> scores) {
    return imported
        .map(messages -> matched(turns, messages, scores))
        .orElseGet(() -> built(turns, scores));
  }

  private static Dialogue of(
      String messages, List<Turn> turns, List<TurnMatch> matches, List<Score> scores) {
    PlacedScores placed = PlacedScores.of(scores, turns);
    return new Dialogue(
        messages,
        IntStream.range(0, turns.size())
            .mapToObj(i -> TurnView.of(turns.get(i), matches.get(i), placed.ofTurn(i)))
            .toList(),
        placed.ofConversation());
  }

  /** Whole turns in time order, from those of single traces. */
  public static List<Turn> joined(List<Turn> parts) {
    List<Turn> inTimeOrder = parts.stream().sorted(Comparator.comparing(Turn::startedAt)).toList();
    return TurnLink.group(inTimeOrder, Turn::link).stream().map(Turns::join).toList();
  }

  private static Dialogue matched(List<Turn> turns, byte[] messages, List<Score> scores) {
    List<TurnMatch> matches =
        turns.isEmpty()
            ? List.of()
            : TurnMatcher.match(
                turns.stream().map(Exchange::of).toList(), new TranscriptOutline(messages));
    return of(new String(messages, UTF_8), turns, matches, scores);
  }

  private static Dialogue built(List<Turn> turns, List<Score> scores) {
    List<Message> messages = new ArrayList<>();
    List<TurnMatch> matches = new ArrayList<>();
    for (Turn turn : turns) {
      int first = messages.size();
      messages.addAll(Turns.messages(turn));
      matches.add(new TurnMatch(IntStream.range(first, messages.size()).boxed().toList(), false));
    }
    return of(new String(Json.OWN.writeValueAsBytes(messages), UTF_8), turns, matches, scores);
  }
}
