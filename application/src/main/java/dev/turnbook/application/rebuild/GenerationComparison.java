package dev.turnbook.application.rebuild;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.turnbook.application.terminal.Terminal;
import dev.turnbook.query.projection.GenerationDifference;
import dev.turnbook.query.projection.Projection;
import dev.turnbook.query.readmodel.HistoryRow;
import dev.turnbook.query.readmodel.LiveReadModel;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.query.readmodel.SetAsideRows;
import dev.turnbook.shared.failure.SetAside;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionOperations;

/** Compares a rebuilt generation with the live one, chat by chat, once it has caught up. */
@Component
record GenerationComparison(
    GenerationRegistry registry,
    OpenGenerations generations,
    LiveReadModel live,
    Projection projection,
    TransactionOperations transactions) {
  /** The chats that share one read of each generation, whose turns are then in memory together. */
  private static final int BATCH = 50;

  private static final int TRIES = 5;

  /** Compares one batch, and says whether there was one. */
  boolean compareNext() {
    Generation running = registry.running().orElse(null);
    ReadModel rebuilt = running == null ? null : generations.get(running.id()).orElse(null);
    if (running == null || rebuilt == null || projection.slowestPosition() < running.target()) {
      return false;
    }
    List<String> chats = live.read(rows -> rows.chats(running.comparedThrough(), BATCH));
    Optional<String> altered = firstWithOtherEvents(rebuilt, chats);
    if (chats.isEmpty() || altered.isPresent()) {
      String unprojected = failureOf(rebuilt);
      String failure =
          unprojected != null || altered.isEmpty()
              ? unprojected
              : "The log no longer has the events that the live read model saw of conversation %s. Run verify."
                  .formatted(altered.get());
      transactions.executeWithoutResult(status -> registry.finish(running.id(), failure));
    } else {
      List<GenerationRegistry.Change> changes = compare(rebuilt, chats, TRIES);
      transactions.executeWithoutResult(
          status -> registry.saveComparison(running, chats.get(chats.size() - 1), changes));
    }
    return true;
  }

  /** A rebuild must not wash out the live generation's memory of events that were tampered with. */
  private Optional<String> firstWithOtherEvents(ReadModel rebuilt, List<String> chats) {
    // Read once: a busy chat may have yet another event by the time that it has caught up.
    Map<String, HistoryRow> lastSeen =
        live.read(
            rows ->
                Maps.toMap(
                    chats,
                    chat ->
                        rows.history(chat, rows.header(chat).orElseThrow().version() - 1, 1)
                            .get(0)));
    Map<String, HistoryRow> behind = missingFrom(rebuilt, lastSeen);
    behind.keySet().forEach(projection::catchUp);
    return missingFrom(rebuilt, behind).keySet().stream().findFirst();
  }

  private static Map<String, HistoryRow> missingFrom(
      ReadModel generation, Map<String, HistoryRow> eventByChat) {
    return generation.read(
        rows ->
            ImmutableMap.copyOf(
                Maps.filterEntries(
                    eventByChat,
                    event ->
                        !rows.history(event.getKey(), event.getValue().version() - 1, 1)
                            .contains(event.getValue()))));
  }

  private List<GenerationRegistry.Change> compare(
      ReadModel rebuilt, List<String> chats, int tries) {
    Map<String, GenerationDifference.Reading> rebuiltChats =
        GenerationDifference.Reading.of(rebuilt, chats);
    Map<String, GenerationDifference.Reading> liveChats =
        GenerationDifference.Reading.of(live, chats);
    List<GenerationRegistry.Change> changes = new ArrayList<>();
    for (String chat : chats) {
      GenerationDifference.Reading now = requireNonNull(rebuiltChats.get(chat));
      GenerationDifference.Reading before = liveChats.get(chat);
      if (tries > 1 && (before == null || before.header().version() != now.header().version())) {
        projection.catchUp(chat);
        changes.addAll(compare(rebuilt, List.of(chat), tries - 1));
        continue;
      }
      // A chat that the live generation has set aside, or that never rests, may count as changed.
      Set<GenerationDifference> differences =
          before == null
              ? Set.of(GenerationDifference.TURNS)
              : GenerationDifference.between(before, now);
      if (!differences.isEmpty()) {
        changes.add(
            new GenerationRegistry.Change(
                chat, now.header().workspace(), List.copyOf(differences)));
      }
    }
    return changes;
  }

  /** Names the conversations that only this generation cannot project, after another try. */
  @Nullable String failureOf(ReadModel rebuilt) {
    rebuilt.read(SetAsideRows::setAside).forEach(item -> projection.catchUp(item.id()));
    Set<String> known =
        projection.listSetAside().stream().map(SetAside::id).collect(Collectors.toSet());
    List<SetAside> lost =
        rebuilt.read(SetAsideRows::setAside).stream()
            .filter(item -> !known.contains(item.id()))
            .toList();
    return lost.isEmpty()
        ? null
        : "%s could not be projected, such as %s: %s"
            .formatted(
                Terminal.count(lost.size(), "conversation"), lost.get(0).id(), lost.get(0).cause());
  }
}
