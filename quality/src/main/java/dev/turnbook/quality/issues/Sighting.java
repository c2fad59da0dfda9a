package dev.turnbook.quality.issues;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.turnbook.query.figures.facts.FailureCause;
import dev.turnbook.query.figures.facts.JudgeScores;
import dev.turnbook.query.figures.facts.TimeSlots;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ChatRows;
import dev.turnbook.query.readmodel.ChatScores;
import dev.turnbook.query.readmodel.ChatSignals;
import dev.turnbook.query.readmodel.OccurrenceRows;
import dev.turnbook.query.signals.Signal;
import dev.turnbook.shared.score.Evidence;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An occurrence with its words, which are read from the chat's own rows and stored nowhere else.
 */
record Sighting(String kind, String title, Issue.Example example) {

  /** Empty if the chat no longer shows the occurrence. */
  static Optional<Sighting> of(OccurrenceRows.Occurrence occurrence, ChatRows rows) {
    return rows.header(occurrence.conversation())
        .filter(chat -> chat.externalId() != null)
        .flatMap(
            chat ->
                ofFailure(occurrence, chat, rows)
                    .or(() -> ofSignal(occurrence, chat, rows))
                    .or(() -> ofVerdict(occurrence, chat, rows)));
  }

  private static Optional<Sighting> ofVerdict(
      OccurrenceRows.Occurrence occurrence, ChatHeader chat, ChatRows rows) {
    return JudgeScores.failingOf(ChatScores.of(chat, rows).all(), List.of(occurrence.causeId()))
        .stream()
        .findFirst()
        .map(
            verdict -> {
              List<Evidence> evidence = requireNonNullElse(verdict.evidence(), List.of());
              return new Sighting(
                  FailureCause.JUDGE,
                  IssueTitles.ofVerdict(verdict.name()),
                  example(
                      occurrence,
                      chat,
                      evidence.isEmpty() ? null : evidence.get(0).traceId(),
                      requireNonNullElse(verdict.explanation(), "")));
            });
  }

  private static Optional<Sighting> ofFailure(
      OccurrenceRows.Occurrence occurrence, ChatHeader chat, ChatRows rows) {
    return rows.factsInSlot(chat.id(), TimeSlots.of(occurrence.atMillis())).stream()
        .filter(fact -> fact.atMillis() == occurrence.atMillis())
        .flatMap(fact -> fact.failures().stream())
        .filter(failure -> failure.cause().number() == occurrence.cause())
        .findFirst()
        .map(
            failure ->
                new Sighting(
                    failure.cause().kind(),
                    IssueTitles.ofFailure(failure.cause()),
                    example(occurrence, chat, failure.traceId(), failure.error())));
  }

  private static Optional<Sighting> ofSignal(
      OccurrenceRows.Occurrence occurrence, ChatHeader chat, ChatRows rows) {
    return ChatSignals.of(chat, rows).stream()
        .filter(placed -> placed.atMillis() == occurrence.atMillis())
        .filter(placed -> placed.signal().countsInIssue())
        .filter(placed -> placed.signal().cause().number() == occurrence.cause())
        .findFirst()
        .map(
            placed -> {
              Signal signal = placed.signal();
              String traceId = placed.turn() == null ? null : placed.turn().traceId();
              return new Sighting(
                  signal.kind().label(),
                  IssueTitles.ofSignal(signal.kind(), signal.subject()),
                  example(occurrence, chat, traceId, signal.detail()));
            });
  }

  private static Issue.Example example(
      OccurrenceRows.Occurrence occurrence,
      ChatHeader chat,
      @Nullable String traceId,
      String detail) {
    return new Issue.Example(
        chat.id(),
        requireNonNull(chat.externalId()),
        occurrence.causeId(),
        traceId,
        Instant.ofEpochMilli(occurrence.atMillis()),
        detail);
  }
}
