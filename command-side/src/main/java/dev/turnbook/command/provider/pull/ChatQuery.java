package dev.turnbook.command.provider.pull;

import dev.turnbook.reader.pulled.PulledChat;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;

/** A chat, and the times between which its traces are looked for. */
record ChatQuery(PulledChat chat, Instant from, Instant to, PullProgress progress) {
  private static final Duration BEFORE_START = Duration.ofDays(30);

  /** For clocks that differ, and for a trace that lies across an end of the window. */
  private static final Duration MARGIN = Duration.ofDays(1);

  static ChatQuery of(String externalId, Instant startedAt, Instant now, PullProgress progress) {
    Instant from = Collections.min(List.of(startedAt, now)).minus(BEFORE_START);
    return new ChatQuery(
        new PulledChat(externalId, now),
        Collections.max(List.of(from, Instant.EPOCH.plus(MARGIN))).truncatedTo(ChronoUnit.SECONDS),
        now.plus(MARGIN).truncatedTo(ChronoUnit.SECONDS),
        progress);
  }

  String externalId() {
    return chat.externalId();
  }

  ChatQuery forWholeTraces() {
    return new ChatQuery(chat, from.minus(MARGIN), to.plus(MARGIN), progress);
  }

  /** For whole traces whose roots started at {@code start} or later. */
  ChatQuery forWholeTracesSince(Instant start) {
    return new ChatQuery(chat, Collections.max(List.of(from, start)), to, progress)
        .forWholeTraces();
  }
}
