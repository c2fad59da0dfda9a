package dev.turnbook.reader.turn;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The keys by which the fragments of one turn find each other across traces. Keys are short hashes,
 * and hold no user text. {@link TurnLinkBuilder} makes them.
 *
 * @param awaits keys of the tool calls that this trace asked for and did not see answered
 * @param continues keys of the tool calls, asked for in another trace, that this one carries on
 */
public record TurnLink(List<String> awaits, List<String> continues) {
  public static final TurnLink NONE = new TurnLink(List.of(), List.of());

  /**
   * Groups fragments, given in time order, into turns. A fragment joins the latest turn that awaits
   * a key which the fragment continues.
   */
  public static <T> List<List<T>> group(List<T> fragments, Function<T, TurnLink> linkOf) {
    List<List<T>> turns = new ArrayList<>();
    Map<String, Integer> awaitingTurn = new HashMap<>();
    for (T fragment : fragments) {
      TurnLink link = linkOf.apply(fragment);
      int turn =
          link.continues.stream()
              .mapToInt(key -> awaitingTurn.getOrDefault(key, -1))
              .max()
              .orElse(-1);
      if (turn < 0) {
        turn = turns.size();
        turns.add(new ArrayList<>());
      }
      turns.get(turn).add(fragment);
      for (String key : link.awaits) {
        awaitingTurn.put(key, turn);
      }
    }
    return turns;
  }
}
