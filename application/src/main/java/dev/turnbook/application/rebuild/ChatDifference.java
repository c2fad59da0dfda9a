package dev.turnbook.application.rebuild;

import com.google.common.base.Joiner;
import com.google.common.base.Strings;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.turnbook.query.projection.GenerationDifference.Reading;
import dev.turnbook.query.signals.SignalKind;
import dev.turnbook.reader.turn.Step;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.reader.turn.TurnLink;
import dev.turnbook.reader.turn.Turns;
import dev.turnbook.reader.turn.Usage;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.score.Score;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One thing that two generations show differently of a chat, as text. A side that lacks it is null.
 *
 * @param subject such as "Turn 3 · Reply"
 */
public record ChatDifference(String subject, @Nullable String live, @Nullable String other) {
  /** A part of a turn or of a chat, and how a person reads it. */
  private record Aspect<S, V>(
      String name, Function<S, @Nullable V> part, Function<V, String> wording) {
    /** Values that differ only beyond their wording show as JSON, so that nothing is hidden. */
    Optional<ChatDifference> compare(String prefix, @Nullable S live, @Nullable S other) {
      V one = live == null ? null : part.apply(live);
      V two = other == null ? null : part.apply(other);
      if (Objects.equals(one, two)) {
        return Optional.empty();
      }
      Function<V, String> text =
          one != null && two != null && wording.apply(one).equals(wording.apply(two))
              ? Json.OWN::writeValueAsString
              : wording;
      String before = one == null ? null : Strings.emptyToNull(text.apply(one));
      String after = two == null ? null : Strings.emptyToNull(text.apply(two));
      return before == null && after == null
          ? Optional.empty()
          : Optional.of(new ChatDifference(prefix + name, before, after));
    }
  }

  /** A turn is known in both generations by its traces, and its place among those traces' turns. */
  private record TurnId(List<String> traceIds, int place) {}

  private static final List<Aspect<Reading, ?>> OF_THE_CHAT =
      List.of(
          new Aspect<Reading, Long>(
              "Turns", chat -> chat.header().turnSummary().turns(), String::valueOf),
          new Aspect<Reading, List<?>>(
              "Labels",
              chat -> List.of(chat.header().labels(), chat.header().turnSummary().labels()),
              both -> Json.OWN.writeValueAsString(both.get(0))),
          new Aspect<Reading, List<Score>>(
              "Scores", Reading::scores, scores -> lines(scores, ChatDifference::score)),
          new Aspect<Reading, List<SignalKind>>(
              "Signals",
              chat -> chat.header().signals().kinds(),
              kinds -> lines(kinds, SignalKind::label)),
          new Aspect<Reading, Boolean>(
              "Traces and transcript",
              chat -> chat.header().turnSummary().differs(),
              differs -> differs ? "They differ" : "They agree"));

  private static final List<Aspect<Turn, ?>> OF_A_TURN =
      List.of(
          new Aspect<Turn, Message>("User", Turn::user, ChatDifference::words),
          new Aspect<Turn, Message>("Reply", Turn::reply, ChatDifference::words),
          new Aspect<Turn, String>("Failure", Turn::error, error -> error),
          new Aspect<Turn, List<Step>>(
              "Steps", Turn::steps, steps -> lines(steps, ChatDifference::step)),
          new Aspect<Turn, Usage>("Usage", Turn::usage, ChatDifference::usage),
          new Aspect<Turn, List<String>>("Flags", Turn::flags, flags -> String.join("\n", flags)),
          new Aspect<Turn, String>(
              "Times", turn -> turn.startedAt() + " to " + turn.endedAt(), times -> times),
          new Aspect<Turn, TurnLink>(
              "Link to other traces",
              turn -> turn.link().equals(TurnLink.NONE) ? null : turn.link(),
              Json.OWN::writeValueAsString));

  static List<ChatDifference> between(Reading live, Reading other) {
    List<ChatDifference> found = new ArrayList<>();
    OF_THE_CHAT.forEach(aspect -> aspect.compare("", live, other).ifPresent(found::add));
    found.addAll(betweenTurns(turns(live), turns(other)));
    return found;
  }

  /** Turns have the numbers that the live side gives them. */
  static List<ChatDifference> betweenTurns(List<Turn> live, List<Turn> other) {
    Map<TurnId, Turn> liveTurns = byId(live);
    Map<TurnId, Turn> otherTurns = byId(other);
    Map<TurnId, Turn> all = new LinkedHashMap<>(liveTurns);
    otherTurns.forEach(all::putIfAbsent);
    List<TurnId> inOrder =
        all.entrySet().stream()
            .sorted(Map.Entry.comparingByValue(Comparator.comparing(Turn::startedAt)))
            .map(Map.Entry::getKey)
            .toList();
    List<ChatDifference> found = new ArrayList<>();
    int number = 0;
    for (TurnId id : inOrder) {
      boolean isLive = liveTurns.containsKey(id);
      number += isLive ? 1 : 0;
      String name = isLive ? "Turn " + number : "New turn before " + (number + 1);
      for (Aspect<Turn, ?> aspect : OF_A_TURN) {
        aspect.compare(name + " · ", liveTurns.get(id), otherTurns.get(id)).ifPresent(found::add);
      }
    }
    return found;
  }

  private static List<Turn> turns(Reading chat) {
    return Turns.joined(chat.turns());
  }

  private static Map<TurnId, Turn> byId(List<Turn> turns) {
    Multiset<List<String>> seen = HashMultiset.create();
    Map<TurnId, Turn> byId = new LinkedHashMap<>();
    turns.forEach(
        turn -> byId.put(new TurnId(turn.traceIds(), seen.add(turn.traceIds(), 1)), turn));
    return byId;
  }

  private static String words(Message message) {
    String text = message.text();
    return Strings.isNullOrEmpty(text) ? Json.OWN.writeValueAsString(message) : text;
  }

  private static String step(Step step) {
    return parts(
        step.kind().label() + ' ' + step.name(),
        step.model(),
        step.durationMs() + " ms",
        step.error());
  }

  private static String score(Score score) {
    return parts(score.name(), score.value(), score.label(), score.explanation());
  }

  private static String usage(Usage usage) {
    return usage.equals(Usage.NONE)
        ? ""
        : parts(
            usage.inputTokens() + " tokens in",
            usage.outputTokens() + " out",
            usage.cost() == null ? null : "$" + usage.cost().toPlainString());
  }

  private static String parts(@Nullable Object... parts) {
    return Joiner.on(" · ").skipNulls().join(parts);
  }

  private static <T> String lines(List<T> items, Function<T, String> line) {
    return items.stream().map(line).collect(Collectors.joining("\n"));
  }
}
