package dev.turnbook.command.storage.payload;

import dev.turnbook.command.storage.locks.AfterCommit;
import dev.turnbook.shared.work.WakeUp;
import org.springframework.stereotype.Component;

/**
 * Tells the scrubber that content was deleted, since its bytes may linger in the database's files.
 */
@Component
public class PendingScrub {
  private final WakeUp committed = new WakeUp();

  /** Call it inside the write transaction that deletes. */
  public void note() {
    AfterCommit.run(committed::raise);
  }

  public WakeUp committed() {
    return committed;
  }
}
