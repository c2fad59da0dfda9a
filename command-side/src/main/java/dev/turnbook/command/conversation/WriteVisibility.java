package dev.turnbook.command.conversation;

/** Lets a writer have its committed change shown by the next read. */
public interface WriteVisibility {
  /**
   * Projects the conversation now. Never fails: the write stands even while the read model is down.
   */
  void makeVisible(String conversation);
}
