package dev.turnbook.query.projection;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.turnbook.query.figures.facts.Fact;
import dev.turnbook.query.figures.facts.FactMaker;
import dev.turnbook.query.figures.facts.GroupKeys;
import dev.turnbook.query.figures.facts.ImportedTurn;
import dev.turnbook.query.figures.facts.JudgeScores;
import dev.turnbook.query.readmodel.BackgroundList;
import dev.turnbook.query.readmodel.ChatRows;
import dev.turnbook.query.readmodel.KeyedTurn;
import dev.turnbook.query.readmodel.PlacedScores;
import dev.turnbook.query.readmodel.TraceRow;
import dev.turnbook.query.readmodel.TurnKey;
import dev.turnbook.reader.label.Label;
import dev.turnbook.reader.turn.BackgroundWork;
import dev.turnbook.reader.turn.Step;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.reader.turn.TurnLink;
import dev.turnbook.reader.turn.Turns;
import dev.turnbook.shared.event.Transcript;
import dev.turnbook.shared.score.Score;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out all the facts of a chat from its rows. */
final class WholeChatFacts {
  private final List<Fact> facts = new ArrayList<>();
  private final ChatRows rows;
  private final String conversation;
  private final FactMaker maker;

  WholeChatFacts(ChatRows rows, String conversation, FactMaker maker) {
    this.rows = rows;
    this.conversation = conversation;
    this.maker = maker;
  }

  /** The labels of a turn's first trace count before those of its others. */
  static FactMaker.Origin originOf(List<TraceRow> traces) {
    Map<Label, String> labels = new EnumMap<>(Label.class);
    traces.forEach(trace -> trace.labels().forEach(labels::putIfAbsent));
    return new FactMaker.Origin(
        labels,
        traces.stream()
            .flatMap(trace -> Stream.ofNullable(trace.framework()))
            .findFirst()
            .orElse(null),
        traces.stream().anyMatch(TraceRow::expired));
  }

  /** {@code judgedUntil} gives the time after which no turn began that a verdict is about. */
  List<Fact> read(
      boolean hasTraces,
      @Nullable Transcript transcript,
      List<ImportedTurn> imported,
      List<Score> scores,
      ToLongFunction<Score> judgedUntil) {
    List<Score> ofConversation = hasTraces ? addTraced(scores) : scores;
    if (transcript != null) {
      addImported(transcript, imported);
    }
    if (!ofConversation.isEmpty() && !facts.isEmpty()) {
      JudgeScores.topicOf(ofConversation)
          .ifPresent(topic -> facts.replaceAll(fact -> fact.about(topic)));
      facts.add(
          FactMaker.ofScores(
              ofConversation.stream().map(score -> scored(score, judgedUntil)).toList(), facts));
    }
    return facts;
  }

  private Fact.Scored scored(Score score, ToLongFunction<Score> judgedUntil) {
    return Fact.Scored.of(
        score,
        JudgeScores.isFailing(score)
            ? FactMaker.lastTurnBy(judgedUntil.applyAsLong(score), facts)
            : null);
  }

  /** Returns the scores that belong to no single turn. */
  private List<Score> addTraced(List<Score> scores) {
    Map<String, TraceRow> traces = Maps.uniqueIndex(rows.traces(conversation), TraceRow::traceId);
    List<List<KeyedTurn>> fragments =
        TurnLink.group(
            rows.turnsFrom(
                conversation,
                TurnKey.FIRST,
                traces.values().stream().mapToInt(trace -> trace.turns().size()).sum() + 1),
            keyed -> keyed.turn().link());
    List<Turn> turns =
        fragments.stream()
            .map(ofTurn -> Turns.join(Lists.transform(ofTurn, KeyedTurn::turn)))
            .toList();
    PlacedScores placed = new PlacedScores(scores, turns, fragments, traces, true);
    for (int i = 0; i < turns.size(); i++) {
      List<KeyedTurn> ofTurn = fragments.get(i);
      facts.add(
          maker.ofTurn(
              turns.get(i),
              originOf(
                  ofTurn.stream()
                      .map(keyed -> requireNonNull(traces.get(keyed.key().traceId())))
                      .toList()),
              placed.ofTurn(i),
              step -> traceOf(step, ofTurn)));
    }
    for (BackgroundWork work : BackgroundList.read(rows, conversation)) {
      facts.add(
          maker.ofBackground(work, originOf(List.of(requireNonNull(traces.get(work.traceId()))))));
    }
    return placed.ofConversation();
  }

  /** Beside traced turns, a transcript adds only the calls of tools that no trace shows. */
  private void addImported(Transcript transcript, List<ImportedTurn> imported) {
    boolean traced = facts.stream().anyMatch(fact -> fact.kind() == Fact.Kind.TURN);
    Set<String> tracedTools =
        facts.stream()
            .flatMap(fact -> fact.toolCalls().stream())
            .map(Fact.Call::name)
            .collect(Collectors.toSet());
    for (ImportedTurn turn : imported) {
      List<ImportedTurn.ToolCall> calls =
          turn.toolCalls().stream()
              .filter(call -> !tracedTools.contains(GroupKeys.of(call.name())))
              .toList();
      if (!traced || !calls.isEmpty()) {
        facts.add(maker.ofImported(traced ? Fact.Kind.OTHER : Fact.Kind.TURN, turn.at(), calls));
      }
    }
    if (facts.isEmpty()) {
      facts.add(maker.ofImported(Fact.Kind.OTHER, transcript.startedAt(), List.of()));
    }
  }

  /** A step without a span belongs to the turn's first trace. */
  private static String traceOf(Step step, List<KeyedTurn> fragments) {
    String spanId = step.spanId();
    return fragments.stream()
        .filter(
            keyed ->
                spanId != null
                    && keyed.turn().steps().stream().anyMatch(own -> spanId.equals(own.spanId())))
        .findFirst()
        .orElse(fragments.get(0))
        .key()
        .traceId();
  }
}
