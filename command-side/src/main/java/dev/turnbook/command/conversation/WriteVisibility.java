package dev.turnbook.command.conversation;

/** Lets a writer make its committed change visible to the next read. */
public interface WriteVisibility {
  /** Never fails: the write stands even while the read model is down. */
  void show(String conversation);
}
