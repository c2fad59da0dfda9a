package dev.turnbook.query.conversation;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonRawValue;
import dev.turnbook.query.matching.Exchange;
import dev.turnbook.query.matching.TranscriptOutline;
import dev.turnbook.query.matching.TurnMatch;
import dev.turnbook.query.matching.TurnMatcher;
import dev.turnbook.query.model.ChatRows;
import dev.turnbook.query.model.Document;
import dev.turnbook.query.model.Head;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.reader.turn.TurnLink;
import dev.turnbook.reader.turn.Turns;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.message.Message;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A chat's messages, and its turns matched to them.
 *
 * @param messages a JSON array, as imported or as built from the turns
 */
public record Dialogue(@JsonRawValue String messages, List<TurnView> turns) {
  public static Dialogue of(Head head, ChatRows rows) {
    List<Turn> parts = rows.turns(head.id());
    if (head.transcriptExpired()) {
      return new Dialogue(
          "[]",
          joined(parts).stream()
              .map(turn -> TurnView.of(turn, new TurnMatch(List.of(), false)))
              .toList());
    }
    return of(parts, rows.document(head.id(), Document.MESSAGES));
  }

  /** Takes the turns of single traces, by trace id, and the imported messages if there are any. */
  public static Dialogue of(List<Turn> parts, Optional<byte[]> imported) {
    List<Turn> turns = joined(parts);
    return imported.map(messages -> matched(turns, messages)).orElseGet(() -> built(turns));
  }

  private static List<Turn> joined(List<Turn> parts) {
    List<Turn> inTimeOrder = parts.stream().sorted(Comparator.comparing(Turn::startedAt)).toList();
    return TurnLink.group(inTimeOrder, Turn::link).stream().map(Turns::join).toList();
  }

  private static Dialogue matched(List<Turn> turns, byte[] messages) {
    List<TurnMatch> matches =
        turns.isEmpty()
            ? List.of()
            : TurnMatcher.match(
                turns.stream().map(Exchange::of).toList(), new TranscriptOutline(messages));
    return new Dialogue(
        new String(messages, UTF_8),
        IntStream.range(0, turns.size())
            .mapToObj(i -> TurnView.of(turns.get(i), matches.get(i)))
            .toList());
  }

  private static Dialogue built(List<Turn> turns) {
    List<Message> messages = new ArrayList<>();
    List<TurnView> views = new ArrayList<>();
    for (Turn turn : turns) {
      int first = messages.size();
      messages.addAll(Turns.messages(turn));
      views.add(
          TurnView.of(
              turn,
              new TurnMatch(IntStream.range(first, messages.size()).boxed().toList(), false)));
    }
    return new Dialogue(new String(Json.OWN.writeValueAsBytes(messages), UTF_8), views);
  }
}
