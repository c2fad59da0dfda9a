package dev.turnbook.query.figures.failures;

import static java.util.Objects.requireNonNull;

import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.TurnFacts;
import dev.turnbook.query.readmodel.TurnRows;
import dev.turnbook.reader.turn.Step;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.reader.turn.Turns;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.payload.Sha256;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** One failed step, and the index of its turn. */
record FailedStep(Cause cause, int turn, FailureGroup.Example example) {
  /** What the steps of a group share. */
  record Cause(Step.Kind kind, String name, String pattern) {
    String id() {
      return HexFormat.of().formatHex(Sha256.of(Json.OWN.writeValueAsBytes(this)), 0, 8);
    }
  }

  /** Turns are joined first, since a tool call can show in several traces of its turn. */
  static List<FailedStep> in(ChatHeader header, TurnRows rows) {
    List<Turn> fragments = rows.turns(header.id());
    Map<String, String> traceOfSpan = new HashMap<>();
    for (Turn fragment : fragments) {
      for (Step step : fragment.steps()) {
        if (step.spanId() != null) {
          traceOfSpan.put(step.spanId(), fragment.traceIds().get(0));
        }
      }
    }
    List<Turn> turns = Turns.joined(fragments);
    List<FailedStep> found = new ArrayList<>();
    for (int i = 0; i < turns.size(); i++) {
      List<String> traceIds = turns.get(i).traceIds();
      for (Step step : turns.get(i).steps()) {
        String error = step.error();
        if (error != null) {
          String own = traceOfSpan.get(step.spanId());
          found.add(
              new FailedStep(
                  new Cause(step.kind(), TurnFacts.groupKey(step.name()), ErrorPattern.of(error)),
                  i,
                  new FailureGroup.Example(
                      header.id(),
                      requireNonNull(header.externalId()),
                      own != null && traceIds.contains(own) ? own : traceIds.get(0),
                      step.spanId(),
                      step.startedAt(),
                      TurnFacts.shortened(error))));
        }
      }
    }
    return found;
  }

  boolean sharesTurnWith(FailedStep other) {
    return turn == other.turn && example.conversationId().equals(other.example.conversationId());
  }
}
