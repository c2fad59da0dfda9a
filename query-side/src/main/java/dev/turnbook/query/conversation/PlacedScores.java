package dev.turnbook.query.conversation;

import dev.turnbook.reader.turn.Step;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.shared.score.Score;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A chat's scores, each with its turn. One whose turn is not known is the conversation's. */
final class PlacedScores {
  private static final int NO_TURN = -1;

  private final Map<String, List<Integer>> turnsOfTrace = new HashMap<>();
  private final Map<String, List<Integer>> turnsOfStep = new HashMap<>();
  private final Map<Integer, List<Score>> byTurn;

  /** Takes joined turns, in order. */
  PlacedScores(List<Score> scores, List<Turn> turns) {
    for (int i = 0; !scores.isEmpty() && i < turns.size(); i++) {
      for (String traceId : turns.get(i).traceIds()) {
        turnsOfTrace.computeIfAbsent(traceId, key -> new ArrayList<>()).add(i);
      }
      for (Step step : turns.get(i).steps()) {
        if (step.spanId() != null) {
          turnsOfStep.computeIfAbsent(step.spanId(), key -> new ArrayList<>()).add(i);
        }
      }
    }
    byTurn = scores.stream().collect(Collectors.groupingBy(this::turnOf));
  }

  List<Score> ofTurn(int index) {
    return byTurn.getOrDefault(index, List.of());
  }

  List<Score> ofConversation() {
    return ofTurn(NO_TURN);
  }

  private int turnOf(Score score) {
    List<Integer> ofTrace = turnsOfTrace.getOrDefault(score.traceId(), List.of());
    Integer index = score.turnIndex();
    if (index != null) {
      return index < ofTrace.size() ? ofTrace.get(index) : NO_TURN;
    }
    return turnsOfStep.getOrDefault(score.spanId(), List.of()).stream()
        .filter(turn -> score.traceId() == null || ofTrace.contains(turn))
        .findFirst()
        .orElse(ofTrace.size() == 1 ? ofTrace.get(0) : NO_TURN);
  }
}
