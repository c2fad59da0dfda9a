package dev.turnbook.shared.identity;

import java.util.Locale;

/** What a key may do in its workspace. */
public enum Scope {
  INGEST,
  READ,
  ADMIN;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
