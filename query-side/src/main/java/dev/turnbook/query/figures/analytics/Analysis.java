package dev.turnbook.query.figures.analytics;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.turnbook.query.conversation.FilterMatch;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ChatRows;
import dev.turnbook.query.readmodel.TraceRow;
import dev.turnbook.reader.turn.Usage;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Adds conversations up, in total and by group. */
public final class Analysis {
  static final int MAX_GROUPS = 1000;

  private final Map<Optional<String>, FigureCounter> groups = new HashMap<>();
  private final FigureCounter total = new FigureCounter();
  private final Grouping grouping;
  private boolean truncated;

  /** What is read of one conversation. */
  record Input(String id, List<Optional<String>> keys, List<CountedTurn> turns, Usage background) {}

  /** The figures of one key. */
  public record Group(@Nullable String key, @JsonUnwrapped Figures figures) {}

  /** The total is whole even where groups were left out. */
  public record Result(Figures total, List<Group> groups, boolean truncated) {}

  Analysis(Grouping grouping) {
    this.grouping = grouping;
  }

  Input read(FilterMatch match, ChatRows rows) {
    ChatHeader header = match.header();
    List<TraceRow> traces = rows.traces(header.id());
    Usage background =
        traces.stream()
            .filter(trace -> trace.turns().isEmpty())
            .map(TraceRow::usage)
            .reduce(Usage.NONE, Usage::plus);
    return new Input(header.id(), grouping.keys(header, rows), CountedTurn.of(traces), background);
  }

  void add(Input conversation) {
    total.addConversation(conversation.id);
    if (conversation.turns.isEmpty()) {
      conversation.keys.forEach(
          key -> group(key).ifPresent(group -> group.addConversation(conversation.id)));
    }
    addTurns(conversation, group -> group.addConversation(conversation.id));
    if (!conversation.background.equals(Usage.NONE)) {
      total.addBackground(conversation.background);
      for (Optional<String> key : conversation.keys) {
        group(key)
            .ifPresent(
                group -> {
                  group.addConversation(conversation.id);
                  group.addBackground(conversation.background);
                });
      }
    }
  }

  /** Takes a chat that is no conversation. If it has words it is a test, and does not count. */
  void addIfWordless(Input chat) {
    if (chat.turns.stream().noneMatch(turn -> turn.hasWords() || turn.expired())) {
      addTurns(chat, group -> {});
    }
  }

  Result result() {
    return new Result(
        total.figures(false),
        groups.entrySet().stream()
            .sorted(
                Map.Entry.comparingByKey(
                    Comparator.<Optional<String>, Boolean>comparing(Optional::isEmpty)
                        .thenComparing(key -> key.orElse(""))))
            .map(
                group ->
                    new Group(
                        group.getKey().orElse(null), group.getValue().figures(grouping.hasCalls())))
            .toList(),
        truncated);
  }

  private void addTurns(Input chat, Consumer<FigureCounter> alsoInGroup) {
    for (CountedTurn turn : chat.turns) {
      total.addTurn(turn, turn.usage(), List.of());
      for (Grouping.Contribution contribution : grouping.contributions(turn, chat.keys)) {
        group(contribution.key())
            .ifPresent(
                alsoInGroup.andThen(
                    group -> group.addTurn(turn, contribution.usage(), contribution.calls())));
      }
    }
  }

  private Optional<FigureCounter> group(Optional<String> key) {
    if (groups.size() == MAX_GROUPS && !groups.containsKey(key)) {
      truncated = true;
      return Optional.empty();
    }
    return Optional.of(groups.computeIfAbsent(key, absent -> new FigureCounter()));
  }
}
