package dev.turnbook.quality.judges;

import dev.turnbook.application.database.Database;
import java.util.List;
import org.springframework.stereotype.Component;

/** Where each conversation stands with each judge. It holds no words of a conversation. */
@Component
public record Judgements(Database db) {
  /** A conversation's state. The names are stored. */
  public enum State {
    JUDGED,
    WAITING,
    SAMPLED_OUT,
    OVER_BUDGET,
    FAILED
  }

  public Coverage coverage(Judge judge) {
    long[] counts = new long[State.values().length];
    db.sql("SELECT state, COUNT(*) FROM judgement WHERE judge_id = ? GROUP BY state")
        .param(judge.id())
        .query(
            row -> {
              counts[List.of(State.values()).indexOf(State.valueOf(row.getString(1)))] = row.getLong(2);
            });
    return new Coverage(counts[0], counts[1], counts[2], counts[3], counts[4]);
  }
}
