package dev.turnbook.quality.judges;

import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Actor;
import dev.turnbook.shared.identity.Caller;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A stored judge.
 *
 * @param name also that of its scores, so it never changes
 * @param liveVersion the number of the version that publishes; 0 while the judge is a draft
 * @param versions oldest first
 */
public record Judge(
    String id,
    String workspace,
    String name,
    Schedule schedule,
    int liveVersion,
    List<JudgeVersion> versions,
    Instant createdAt) {
  public Optional<JudgeVersion> live() {
    return liveVersion == 0 ? Optional.empty() : Optional.of(version(liveVersion));
  }

  /** The version that publishes, or a draft's latest. */
  public JudgeVersion current() {
    return live().orElseGet(this::latest);
  }

  public JudgeVersion latest() {
    return version(versions.size());
  }

  public JudgeVersion version(int number) {
    if (number < 1 || number > versions.size()) {
      throw Refusal.notFound("The judge has no version " + number);
    }
    return versions.get(number - 1);
  }

  /** The actor of its verdicts' events, and so the author of its scores. */
  public Caller caller() {
    return new Caller(workspace, new Actor("judge-" + id, "judge:" + name));
  }
}
