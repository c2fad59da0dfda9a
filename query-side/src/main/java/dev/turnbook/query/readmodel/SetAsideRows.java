package dev.turnbook.query.readmodel;

import dev.turnbook.shared.failure.SetAside;
import java.util.List;

/** The conversations that could not be projected. */
public interface SetAsideRows {

  List<SetAside> setAside();

  /** Sets conversations aside, and takes them back. */
  interface Editor extends SetAsideRows {

    void saveSetAside(SetAside conversation);

    void removeSetAside(String conversation);
  }
}
