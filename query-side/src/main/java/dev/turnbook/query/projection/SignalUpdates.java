package dev.turnbook.query.projection;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.turnbook.query.figures.facts.FactMaker;
import dev.turnbook.query.figures.facts.FactSummary;
import dev.turnbook.query.figures.facts.Standing;
import dev.turnbook.query.figures.sums.FigureChanges;
import dev.turnbook.query.readmodel.ChatDocument;
import dev.turnbook.query.readmodel.ChatEditor;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ChatSignals;
import dev.turnbook.query.readmodel.KeyedTurn;
import dev.turnbook.query.readmodel.OccurrenceRows;
import dev.turnbook.query.readmodel.RowJson;
import dev.turnbook.query.readmodel.TurnKey;
import dev.turnbook.query.signals.Exchange;
import dev.turnbook.query.signals.Signal;
import dev.turnbook.query.signals.SignalRules;
import dev.turnbook.query.signals.SignalSummary;
import dev.turnbook.query.signals.Surroundings;
import dev.turnbook.reader.label.Label;
import dev.turnbook.shared.event.Stamp;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps one chat's signals, and their occurrences, in step with its turns and transcript. */
final class SignalUpdates {
  /** A chat keeps its latest signals, since every new turn reads them all. */
  static final int MAX_SIGNALS = 500;

  private final ChatEditor rows;
  private final SignalRules rules;
  private final FigureChanges figures;
  private final Stamp stamp;
  private final @Nullable ChatHeader before;
  private final List<ChatSignals.Placed> stored;
  private List<ChatSignals.Placed> signals;
  private List<ChatSignals.Placed> saved;

  /** Must be made before an erasure removes the chat's rows. */
  SignalUpdates(
      ChatEditor rows,
      SignalRules rules,
      FigureChanges figures,
      Stamp stamp,
      @Nullable ChatHeader before) {
    this.rows = rows;
    this.rules = rules;
    this.figures = figures;
    this.stamp = stamp;
    this.before = before;
    stored = ChatSignals.of(before, rows);
    signals = stored;
    saved = stored;
  }

  /** Notes that an erasure has removed the stored signals, whose occurrences are still to go. */
  void forgetStored() {
    saved = List.of();
  }

  void findInAll(Stretch chat) {
    List<ChatSignals.Placed> latestFirst = new ArrayList<>();
    for (int i = chat.size() - 1; i >= 0 && latestFirst.size() < MAX_SIGNALS; i--) {
      latestFirst.addAll(Lists.reverse(find(chat, i)));
    }
    signals = latest(Lists.reverse(latestFirst));
  }

  /**
   * Analyses only the turns that can see a change, in a chat without a transcript or joined turns.
   */
  void findAround(List<ChangedTrace> changed, ChatTurns turns) {
    List<TurnKey> keys = changed.stream().flatMap(ChangedTrace::oldAndNewKeys).toList();
    if (keys.isEmpty()) {
      return;
    }
    TurnKey first = Collections.min(keys);
    TurnKey last = Collections.max(keys);
    int reach = Surroundings.FAR + 1;
    List<KeyedTurn> onward = turns.from(first, last, reach + Surroundings.NEAR);
    Stretch stretch = new Stretch(items(onward), count -> items(turns.before(first, count)));
    long upToLast = onward.stream().filter(turn -> turn.key().compareTo(last) <= 0).count();

    Set<TurnKey> analysed = new HashSet<>(keys);
    List<ChatSignals.Placed> found = new ArrayList<>();
    // Only a failed call awaits more than the next turn, and a failed call is a signal.
    int back = stored.isEmpty() ? 1 : Surroundings.NEAR;
    for (int i = -back; i < Math.min(stretch.size(), upToLast + reach); i++) {
      Stretch.Item item = stretch.item(i);
      if (item != null && (i >= 0 || item.exchange().get().awaitedLater() >= -i)) {
        analysed.add(requireNonNull(item.key()));
        found.addAll(find(stretch, i));
      }
    }
    stored.stream().filter(placed -> !analysed.contains(placed.turn())).forEach(found::add);
    found.sort(Comparator.comparing(placed -> requireNonNull(placed.turn())));
    if (needsDroppedSignals(found)) {
      findInAll(Stretch.ofTurns(turns.all(), true));
    } else {
      signals = latest(found);
    }
  }

  /** Whether a chat at its limit has lost signals, so that older ones move up. */
  private boolean needsDroppedSignals(List<ChatSignals.Placed> found) {
    if (stored.size() < MAX_SIGNALS) {
      return false;
    }
    TurnKey oldest = requireNonNull(stored.get(0).turn());
    return found.stream()
            .filter(placed -> requireNonNull(placed.turn()).compareTo(oldest) >= 0)
            .count()
        < MAX_SIGNALS;
  }

  private static List<ChatSignals.Placed> latest(List<ChatSignals.Placed> all) {
    return List.copyOf(all.subList(Math.max(0, all.size() - MAX_SIGNALS), all.size()));
  }

  SignalSummary save(FactSummary facts, Map<Label, String> labels) {
    if (!signals.equals(saved)) {
      rows.savePages(
          stamp.conversation(),
          ChatDocument.SIGNALS,
          0,
          signals.isEmpty() ? List.of() : ChatDocument.split(RowJson.write(signals)));
    }
    boolean countsAsBefore =
        signals.equals(stored)
            && (signals.isEmpty()
                || (before != null
                    && before.figures().standing() == facts.standing()
                    && before.labels().equals(labels)));
    if (!countsAsBefore) {
      figures.replaceOccurrences(
          stamp.workspace(),
          before == null ? Set.of() : occurrences(stored, before.figures(), before.labels()),
          occurrences(signals, facts, labels));
    }
    List<Signal> all = Lists.transform(signals, ChatSignals.Placed::signal);
    return SignalSummary.of(all, rules.attention(all, facts));
  }

  private static List<Stretch.Item> items(List<KeyedTurn> turns) {
    return turns.stream().map(turn -> Stretch.Item.of(List.of(turn), true)).toList();
  }

  private List<ChatSignals.Placed> find(Stretch stretch, int index) {
    List<Signal> found = rules.find(stretch.around(index));
    if (found.isEmpty()) {
      return List.of();
    }
    Stretch.Item item = requireNonNull(stretch.item(index));
    String agentVersion =
        Optional.ofNullable(item.key())
            .flatMap(key -> rows.trace(stamp.conversation(), key.traceId()))
            .map(trace -> trace.labels().get(Label.AGENT_VERSION))
            .orElse(null);
    Exchange exchange = item.exchange().get();
    long at = exchange.startedAt().toEpochMilli();
    return found.stream()
        .map(
            signal ->
                signal.messageIndexes().isEmpty() ? signal.pointingAt(exchange.messages()) : signal)
        .map(signal -> item.isShown() ? signal : signal.pointingAt(List.of()))
        .map(signal -> new ChatSignals.Placed(signal, item.key(), at, agentVersion))
        .toList();
  }

  private Set<OccurrenceRows.Occurrence> occurrences(
      List<ChatSignals.Placed> all, FactSummary facts, Map<Label, String> chatLabels) {
    FactMaker maker = new FactMaker(chatLabels);
    return OccurrenceRows.Occurrence.summed(
        all.stream()
            .filter(any -> facts.standing() == Standing.CONVERSATION)
            .filter(placed -> placed.signal().countsInIssue())
            .map(
                placed ->
                    OccurrenceRows.Occurrence.of(
                        placed.signal().cause(),
                        placed.atMillis(),
                        stamp.conversation(),
                        maker.labels(
                            placed.agentVersion() == null
                                ? Map.of()
                                : Map.of(Label.AGENT_VERSION, placed.agentVersion()))))
            .toList());
  }
}
