package dev.turnbook.webapp.chat;

import dev.turnbook.query.conversation.TurnView;
import dev.turnbook.reader.turn.Step;
import dev.turnbook.shared.score.Score;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** A turn's steps on one axis of time. */
public final class StepTimeline {
  /** The width of the axis, in the units of the bars. */
  public static final int WIDTH = 200;

  private static final int NARROWEST = 3;

  private final TurnView turn;
  private final Instant start;
  private final double millis;

  /** Steps may lie outside their turn, where senders' clocks disagree. */
  public StepTimeline(TurnView turn) {
    this.turn = turn;
    Instant first = turn.startedAt();
    Instant last = turn.endedAt();
    for (Step step : turn.steps()) {
      first = step.startedAt().isBefore(first) ? step.startedAt() : first;
      last = step.endedAt().isAfter(last) ? step.endedAt() : last;
    }
    start = first;
    millis = Math.max(1, Duration.between(first, last).toMillis());
  }

  public int left(Step step) {
    return Math.min(
        WIDTH - width(step),
        (int) (Duration.between(start, step.startedAt()).toMillis() / millis * WIDTH));
  }

  public int width(Step step) {
    return Math.max(NARROWEST, (int) (step.durationMs() / millis * WIDTH));
  }

  public List<Score> scores(Step step) {
    return turn.scores().stream().filter(score -> judges(score, step)).toList();
  }

  /** The scores that belong to no single step. */
  public List<Score> turnScores() {
    return turn.scores().stream()
        .filter(score -> turn.steps().stream().noneMatch(step -> judges(score, step)))
        .toList();
  }

  public static String kind(Step step) {
    return switch (step.kind()) {
      case LLM -> "Model";
      case TOOL -> "Tool";
      case RETRIEVAL -> "Search";
      case GUARDRAIL -> "Guard";
      case STT -> "Hearing";
      case TTS -> "Speech";
    };
  }

  private static boolean judges(Score score, Step step) {
    return step.spanId() != null && step.spanId().equals(score.spanId());
  }
}
