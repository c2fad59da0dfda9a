package dev.turnbook.query.conversation;

import dev.turnbook.query.paging.Paging;
import dev.turnbook.query.readmodel.TurnKey;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a {@link Window} lies. */
public sealed interface WindowAnchor {
  WindowAnchor FIRST = new AtTurn(TurnKey.FIRST, false);
  WindowAnchor LATEST = new AtTurn(TurnKey.END, true);

  /** A place among turns. {@code before} says that the window ends there. */
  record AtTurn(TurnKey key, boolean before) implements WindowAnchor {
    String cursor() {
      return "%s_%d_%s_%d"
          .formatted(before ? "before" : "from", key.startNanos(), key.traceId(), key.position());
    }
  }

  /** A place in an imported conversation's layout. */
  record AtEntry(int index, boolean before) implements WindowAnchor {
    String cursor() {
      return (before ? "before_" : "from_") + index;
    }
  }

  /** The turn that has a trace and, where given, a step; else the trace's turn at a position. */
  record AtTrace(String traceId, @Nullable String spanId, int position) implements WindowAnchor {
    public AtTrace atPosition(int other) {
      return new AtTrace(traceId, spanId, other);
    }
  }

  static AtTrace at(String traceId, @Nullable String spanId) {
    return new AtTrace(
        traceId.toLowerCase(Locale.ROOT),
        spanId == null ? null : spanId.toLowerCase(Locale.ROOT),
        0);
  }

  static WindowAnchor parse(String cursor) {
    Matcher groups =
        Pattern.compile("(from|before)_(\\d{1,19})(?:_([0-9a-f]{32})_(\\d{1,9}))?").matcher(cursor);
    if (!groups.matches()) {
      throw Paging.badCursor();
    }
    boolean before = groups.group(1).equals("before");
    try {
      return groups.group(3) == null
          ? new AtEntry(Integer.parseInt(groups.group(2)), before)
          : new AtTurn(
              new TurnKey(
                  Long.parseLong(groups.group(2)),
                  groups.group(3),
                  Integer.parseInt(groups.group(4))),
              before);
    } catch (NumberFormatException e) {
      throw Paging.badCursor();
    }
  }
}
