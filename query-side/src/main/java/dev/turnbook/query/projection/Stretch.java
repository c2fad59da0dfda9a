package dev.turnbook.query.projection;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.turnbook.query.readmodel.KeyedTurn;
import dev.turnbook.query.readmodel.LayoutEntry;
import dev.turnbook.query.readmodel.TurnKey;
import dev.turnbook.query.signals.Exchange;
import dev.turnbook.query.signals.Surroundings;
import dev.turnbook.query.signals.TracedExchanges;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.reader.turn.TurnLink;
import dev.turnbook.reader.turn.Turns;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Some exchanges of a chat in a row, which reads earlier ones only when a rule asks for them. */
final class Stretch {
  /**
   * An exchange, and the key of its turn if it has one.
   *
   * @param isShown false for a turn whose messages the conversation does not show
   */
  record Item(@Nullable TurnKey key, Supplier<Exchange> exchange, boolean isShown) {
    static Item of(List<KeyedTurn> fragments, boolean isShown) {
      return new Item(
          fragments.get(0).key(),
          Suppliers.memoize(
              () -> {
                Turn turn = Turns.join(Lists.transform(fragments, KeyedTurn::turn));
                return TracedExchanges.of(
                    turn, TracedExchanges.join(turn, Lists.transform(fragments, KeyedTurn::clues)));
              }),
          isShown);
    }

    private Item beyondTranscript(Set<String> shownTools) {
      return new Item(
          key,
          Suppliers.memoize(() -> TracedExchanges.beyondTranscript(exchange.get(), shownTools)),
          false);
    }
  }

  /** Few exchanges ask for more than the one before them, and each that is read costs ingest. */
  private static final List<Integer> READ_SIZES =
      List.of(1, Surroundings.NEAR, Surroundings.FAR + Surroundings.NEAR + 1);

  private final List<Item> items;
  private final IntFunction<List<Item>> readEarlier;
  private List<Item> earlier = List.of();
  private int asked;

  /** {@code readEarlier} gives so many of the exchanges before the first, the latest first. */
  Stretch(List<Item> items, IntFunction<List<Item>> readEarlier) {
    this.items = items;
    this.readEarlier = readEarlier;
  }

  /** A whole conversation without a transcript. */
  static Stretch ofTurns(List<KeyedTurn> fragments, boolean areShown) {
    return new Stretch(
        TurnLink.group(fragments, fragment -> fragment.turn().link()).stream()
            .map(turn -> Item.of(turn, areShown))
            .toList(),
        count -> List.of());
  }

  /**
   * A whole imported conversation. An exchange takes the last turn that matches it, which has its
   * reply. Other turns among the messages add only their work, and those after them their words
   * too.
   */
  static Stretch ofTranscript(
      List<Exchange> imported, List<LayoutEntry> layout, List<KeyedTurn> fragments) {
    Map<TurnKey, KeyedTurn> byKey = Maps.uniqueIndex(fragments, KeyedTurn::key);
    List<Item> items = new ArrayList<>();
    Set<String> shownTools =
        imported.stream()
            .flatMap(exchange -> exchange.calls().stream())
            .map(Exchange.Call::name)
            .collect(Collectors.toSet());
    int next = 0;
    int placeOfLatest = -1;
    Item turnOfLatest = null;
    for (LayoutEntry entry : layout) {
      int end = entry.firstMessage() + entry.messages();
      for (; next < imported.size() && imported.get(next).messages().get(0) < end; next++) {
        Exchange exchange = imported.get(next);
        placeOfLatest = items.size();
        turnOfLatest = null;
        items.add(new Item(null, () -> exchange, true));
      }
      if (entry.fragments().isEmpty()) {
        continue;
      }
      Item traced =
          Item.of(Lists.transform(entry.fragments(), key -> requireNonNull(byKey.get(key))), false);
      if (entry.messages() == 0) {
        boolean addsWords = next == imported.size() && !traced.exchange.get().user().isEmpty();
        items.add(addsWords ? traced : traced.beyondTranscript(shownTools));
        continue;
      }
      if (turnOfLatest != null) {
        items.add(placeOfLatest++, turnOfLatest.beyondTranscript(shownTools));
      }
      Exchange shown = imported.get(next - 1);
      items.set(
          placeOfLatest,
          new Item(
              traced.key,
              Suppliers.memoize(() -> TracedExchanges.beside(shown, traced.exchange.get())),
              true));
      turnOfLatest = traced;
    }
    return new Stretch(items, count -> List.of());
  }

  int size() {
    return items.size();
  }

  /**
   * Negative indexes count back from the first. Null beyond the chat's start or the stretch's end.
   */
  @Nullable Item item(int index) {
    if (index >= 0) {
      return index < items.size() ? items.get(index) : null;
    }
    if (-index > asked && earlier.size() == asked) {
      asked = READ_SIZES.stream().filter(size -> size >= -index).findFirst().orElseThrow();
      earlier = readEarlier.apply(asked);
    }
    return -index <= earlier.size() ? earlier.get(-index - 1) : null;
  }

  Surroundings around(int index) {
    return new Surroundings(
        at -> Optional.ofNullable(item(at)).map(found -> found.exchange.get()).orElse(null), index);
  }
}
