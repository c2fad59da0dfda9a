package dev.turnbook.query.export;

/** The words by which a client asks for an export of changes, and learns where it ended. */
public final class ChangedSince {
  public static final String PARAMETER = "changedSince";

  /** Stands for the cursor before the first change. */
  public static final String START = "start";

  public static final String NEXT_CURSOR_HEADER = "Turnbook-Next-Cursor";

  private ChangedSince() {}
}
