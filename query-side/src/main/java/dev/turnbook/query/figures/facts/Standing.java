package dev.turnbook.query.figures.facts;

import java.util.List;
import java.util.stream.Stream;

/** Where a chat's facts count. */
public enum Standing {
  CONVERSATION,
  /** A chat that is no conversation because no words could be read in it. */
  WORDLESS,
  /** A test, or an erased chat. */
  UNCOUNTED;

  private static final List<Dimension> OF_CONVERSATIONS =
      Stream.of(Dimension.values()).filter(each -> each != Dimension.WORDLESS_FRAMEWORK).toList();

  public List<Dimension> dimensions() {
    return switch (this) {
      case CONVERSATION -> OF_CONVERSATIONS;
      case WORDLESS -> List.of(Dimension.WORDLESS_FRAMEWORK);
      case UNCOUNTED -> List.of();
    };
  }
}
