package dev.turnbook.quality.models;

import dev.turnbook.application.database.Database;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Counts tokens by owner and UTC day, in the write database, so that all nodes share a limit. */
@Component
public record TokenBudgets(Database db, Clock clock) {
  /** Tokens that are set aside for one call. */
  public record Reservation(String owner, LocalDate day, long tokens) {}

  /** Empty if the day's budget has no room. A reservation that is never settled stays spent. */
  public Optional<Reservation> reserve(String owner, long tokens, long dailyLimit) {
    LocalDate day = today();
    int reserved =
        tokens > dailyLimit
            ? 0
            : db.update(
                """
                INSERT INTO token_budget (owner, day, tokens) VALUES (?, ?, ?)
                ON CONFLICT (owner, day) DO UPDATE SET tokens = token_budget.tokens + excluded.tokens
                WHERE token_budget.tokens + excluded.tokens <= ?""",
                owner,
                day.toEpochDay(),
                tokens,
                dailyLimit);
    return reserved == 0 ? Optional.empty() : Optional.of(new Reservation(owner, day, tokens));
  }

  /** Replaces the reservation by what the call took. */
  public void settle(Reservation reservation, long used) {
    db.update(
        "UPDATE token_budget SET tokens = tokens + ? WHERE owner = ? AND day = ?",
        used - reservation.tokens,
        reservation.owner,
        reservation.day.toEpochDay());
  }

  public long usedToday(String owner) {
    return db.number(
        "SELECT COALESCE(MAX(tokens), 0) FROM token_budget WHERE owner = ? AND day = ?",
        owner,
        today().toEpochDay());
  }

  public void forget(String owner) {
    db.update("DELETE FROM token_budget WHERE owner = ?", owner);
  }

  private LocalDate today() {
    return LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC);
  }
}
