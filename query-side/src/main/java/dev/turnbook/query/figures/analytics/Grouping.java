package dev.turnbook.query.figures.analytics;

import dev.turnbook.query.figures.analytics.GroupBy.Kind;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.DocumentRows;
import dev.turnbook.query.readmodel.ImportedMetadata;
import dev.turnbook.query.readmodel.TraceRow;
import dev.turnbook.query.readmodel.TurnFacts;
import dev.turnbook.reader.label.Label;
import dev.turnbook.reader.turn.Usage;
import dev.turnbook.shared.json.MetadataValue;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What one request's figures are grouped by. An empty key stands for no value.
 *
 * @param spellings the first that was met of each number, which is the key of all equal to it
 */
record Grouping(Kind kind, String metadataPath, Map<String, String> spellings) {
  /** What a turn adds to one group. */
  record Contribution(Optional<String> key, Usage usage, List<TurnFacts.Call> calls) {}

  Grouping(GroupBy by) {
    this(by.kind(), by.metadataPath(), new HashMap<>());
  }

  boolean hasCalls() {
    return kind == Kind.MODEL || kind == Kind.TOOL;
  }

  /** At least one key: where the conversation counts unless its turns have keys of their own. */
  List<Optional<String>> keys(ChatHeader header, DocumentRows rows) {
    return switch (kind) {
      case DAY -> List.of(day(header.startedAt()));
      case AGENT_VERSION -> List.of(Optional.ofNullable(header.labels().get(Label.AGENT_VERSION)));
      case METADATA -> metadataValues(header, rows);
      case MODEL, TOOL, FRAMEWORK -> List.of(Optional.empty());
    };
  }

  List<Contribution> contributions(CountedTurn turn, List<Optional<String>> ofConversation) {
    List<Contribution> contributions =
        switch (kind) {
          case DAY -> whole(turn, List.of(day(turn.startedAt())));
          case AGENT_VERSION ->
              whole(
                  turn,
                  turn.first(trace -> trace.labels().get(Label.AGENT_VERSION))
                      .map(version -> List.of(Optional.of(version)))
                      .orElse(ofConversation));
          case FRAMEWORK -> whole(turn, List.of(turn.first(TraceRow::framework)));
          case METADATA -> whole(turn, ofConversation);
          case MODEL -> byModel(turn);
          case TOOL ->
              turn.callsByName(TurnFacts::tools).entrySet().stream()
                  .map(tool -> new Contribution(tool.getKey(), turn.usage(), tool.getValue()))
                  .toList();
        };
    return contributions.isEmpty() ? whole(turn, ofConversation) : contributions;
  }

  /** Some senders report tokens on the root alone, which is enough where there is one model. */
  private static List<Contribution> byModel(CountedTurn turn) {
    var models = turn.callsByName(TurnFacts::models);
    List<Contribution> contributions = new ArrayList<>();
    models.forEach(
        (model, calls) ->
            contributions.add(
                new Contribution(model, models.size() == 1 ? turn.usage() : usage(calls), calls)));
    return contributions;
  }

  private static Usage usage(List<TurnFacts.Call> calls) {
    return calls.stream()
        .flatMap(call -> Stream.ofNullable(call.usage()))
        .reduce(Usage.NONE, Usage::plus);
  }

  private static List<Contribution> whole(CountedTurn turn, List<Optional<String>> keys) {
    Usage usage = turn.usage();
    return keys.stream().map(key -> new Contribution(key, usage, List.of())).toList();
  }

  private List<Optional<String>> metadataValues(ChatHeader header, DocumentRows rows) {
    List<Optional<String>> values =
        ImportedMetadata.valuesOf(header, rows).stream()
            .filter(value -> value.path().equals(metadataPath))
            .map(value -> Optional.of(TurnFacts.groupKey(spelling(value))))
            .distinct()
            .toList();
    return values.isEmpty() ? List.of(Optional.empty()) : values;
  }

  private String spelling(MetadataValue value) {
    if (!value.isNumber()) {
      return value.text();
    }
    String number = MetadataValue.canonical(value.text());
    if (spellings.size() < Analysis.MAX_GROUPS) {
      spellings.putIfAbsent(number, value.text());
    }
    return spellings.getOrDefault(number, value.text());
  }

  private static Optional<String> day(Instant time) {
    return Optional.of(LocalDate.ofInstant(time, ZoneOffset.UTC).toString());
  }
}
