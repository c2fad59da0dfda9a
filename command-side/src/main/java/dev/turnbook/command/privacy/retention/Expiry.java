package dev.turnbook.command.privacy.retention;

import dev.turnbook.command.ingest.merge.FullTraces;
import dev.turnbook.command.ingest.merge.HeldSpans;
import dev.turnbook.command.storage.locks.LogWriteQueue;
import dev.turnbook.shared.identity.Actor;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.work.WakeUp;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.springframework.stereotype.Component;

/**
 * Deletes content that is past its retention age. It works in rounds, since each deletion is
 * followed by a scrub of the files. Every node runs it: what one node has deleted is no longer due
 * for the others.
 */
@Component
public class Expiry {
  private static final Duration BETWEEN_ROUNDS = Duration.ofMinutes(10);
  private static final Actor RETENTION = new Actor("retention", "retention");

  private final RetentionPolicies policies;
  private final TraceExpiry traces;
  private final TranscriptExpiry transcripts;
  private final SetAsideExpiry setAside;
  private final HeldSpans held;
  private final FullTraces fullTraces;
  private final LogWriteQueue writeQueue;
  private final Clock clock;

  /** Ages are measured at this time, so that a round ends although more keeps falling due. */
  private Instant roundBegan = Instant.MIN;

  private boolean roundEnded;
  private long seenChanges;

  Expiry(
      RetentionPolicies policies,
      TraceExpiry traces,
      TranscriptExpiry transcripts,
      SetAsideExpiry setAside,
      HeldSpans held,
      FullTraces fullTraces,
      LogWriteQueue writeQueue,
      Clock clock) {
    this.policies = policies;
    this.traces = traces;
    this.transcripts = transcripts;
    this.setAside = setAside;
    this.held = held;
    this.fullTraces = fullTraces;
    this.writeQueue = writeQueue;
    this.clock = clock;
  }

  /** Raised when a policy changes, which starts a new round at once. */
  public WakeUp policyChanges() {
    return policies.changes();
  }

  /**
   * Deletes one batch for each workspace, and returns whether anything was due. Not thread-safe.
   */
  public boolean expireNext() {
    long changes = policies.changes().count();
    if (changes != seenChanges || !clock.instant().isBefore(roundBegan.plus(BETWEEN_ROUNDS))) {
      roundBegan = clock.instant();
      roundEnded = false;
      seenChanges = changes;
    }
    if (roundEnded) {
      return false;
    }
    boolean found = held.deleteExpired(roundBegan);
    for (String workspace : policies.workspaces()) {
      found |= writeQueue.writeAlone(() -> expire(new Caller(workspace, RETENTION), roundBegan));
    }
    if (!found) {
      policies
          .workspaces()
          .forEach(workspace -> setAside.expire(workspace, policies.of(workspace), roundBegan));
      writeQueue.writeAlone(fullTraces::forgetEmptied);
      roundEnded = true;
    }
    return found;
  }

  private boolean expire(Caller caller, Instant now) {
    RetentionPolicy policy = policies.of(caller.workspace());
    boolean found =
        policy
            .wholeSpanDays()
            .map(days -> held.deleteHeldBy(caller.workspace(), now.minus(Duration.ofDays(days))))
            .orElse(false);
    found |= traces.expire(caller, policy, now);
    Integer days = policy.transcriptDays();
    return (days != null && transcripts.expire(caller, now.minus(Duration.ofDays(days)))) || found;
  }
}
