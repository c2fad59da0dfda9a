package dev.turnbook.shared.failure;

import java.util.List;

/** A stage, such as merging or projecting, that sets failed work aside. */
public interface SetAsideWork {
  List<SetAside> listSetAside();

  /** Retries everything that is set aside, and returns how many items there were. */
  int retrySetAside();
}
