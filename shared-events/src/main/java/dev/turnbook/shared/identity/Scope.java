package dev.turnbook.shared.identity;

import java.util.Locale;

/** What a key or a member may do in its workspace. */
public enum Scope {
  INGEST,
  READ,
  /** Reads, and posts and withdraws its own scores and comments. */
  REVIEW,
  /** Loads and runs suites, and reads their results. */
  TEST,
  ADMIN,
  /** Acts on the whole server. Only the server's admin key has it. */
  OPERATOR;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
