package dev.turnbook.command.score;

/** A score or comment that was found good, so that a form can check all of its parts first. */
public interface CheckedPost {
  /** Stores it, and returns the conversation's new version. */
  long save();
}
