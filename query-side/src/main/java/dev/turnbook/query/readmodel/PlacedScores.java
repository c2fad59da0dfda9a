package dev.turnbook.query.readmodel;

import static java.util.Objects.requireNonNull;

import dev.turnbook.reader.turn.Step;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.shared.score.Score;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A chat's scores, each with its turn. One whose turn is not known is the conversation's. */
public final class PlacedScores {
  private static final int NO_TURN = -1;
  private static final int OUT_OF_SIGHT = -2;

  private final Map<String, List<Integer>> turnsOfTrace = new HashMap<>();
  private final Map<String, List<Integer>> turnsOfStep = new HashMap<>();
  private final Map<Integer, List<Score>> byTurn;
  private final boolean wholeChat;

  /**
   * Takes some of the joined turns, and the fragments of each. Other turns' scores are left out.
   */
  public PlacedScores(
      List<Score> scores,
      List<Turn> turns,
      List<List<KeyedTurn>> fragments,
      Map<String, TraceRow> traces,
      boolean wholeChat) {
    this.wholeChat = wholeChat;
    for (int i = 0; !scores.isEmpty() && i < turns.size(); i++) {
      for (Step step : turns.get(i).steps()) {
        if (step.spanId() != null) {
          turnsOfStep.computeIfAbsent(step.spanId(), key -> new ArrayList<>()).add(i);
        }
      }
      for (KeyedTurn fragment : fragments.get(i)) {
        String traceId = fragment.key().traceId();
        int count = requireNonNull(traces.get(traceId)).turns().size();
        turnsOfTrace
            .computeIfAbsent(
                traceId, key -> new ArrayList<>(Collections.nCopies(count, OUT_OF_SIGHT)))
            .set(fragment.key().position(), i);
      }
    }
    byTurn = scores.stream().collect(Collectors.groupingBy(this::turnOf));
  }

  public List<Score> ofTurn(int index) {
    return byTurn.getOrDefault(index, List.of());
  }

  public List<Score> ofConversation() {
    return ofTurn(NO_TURN);
  }

  private int turnOf(Score score) {
    List<Integer> ofTrace = turnsOfTrace.getOrDefault(score.traceId(), List.of());
    boolean mayBeOutOfSight =
        !wholeChat && (score.spanId() != null || (score.traceId() != null && ofTrace.isEmpty()));
    int unplaced = mayBeOutOfSight ? OUT_OF_SIGHT : NO_TURN;
    Integer index = score.turnIndex();
    if (index != null) {
      return index < ofTrace.size() ? ofTrace.get(index) : unplaced;
    }
    return turnsOfStep.getOrDefault(score.spanId(), List.of()).stream()
        .filter(turn -> score.traceId() == null || ofTrace.contains(turn))
        .findFirst()
        .orElse(ofTrace.size() == 1 ? ofTrace.get(0) : unplaced);
  }
}
