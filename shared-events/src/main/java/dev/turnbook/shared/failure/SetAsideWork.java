package dev.turnbook.shared.failure;

import java.util.List;

/** A stage that sets failed work aside. */
public interface SetAsideWork {
  List<SetAside> listSetAside();

  /** Tries all of it again, and returns how many items there were. */
  int retrySetAside();
}
