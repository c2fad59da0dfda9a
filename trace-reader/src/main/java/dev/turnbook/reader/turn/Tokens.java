package dev.turnbook.reader.turn;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Counts a trace's tokens once: a span's own count only where nothing below it reports any. */
final class Tokens {
  private Tokens() {}

  static Usage of(Trace trace) {
    Map<Work, Usage> below = new HashMap<>();
    Usage total = Usage.NONE;
    List<Work> topDown = trace.topDown();
    for (int i = topDown.size() - 1; i >= 0; i--) {
      Work work = topDown.get(i);
      Usage inner = below.getOrDefault(work, Usage.NONE);
      Usage counted =
          new Usage(
              inner.inputTokens() > 0 ? inner.inputTokens() : work.seen().inputTokens(),
              inner.outputTokens() > 0 ? inner.outputTokens() : work.seen().outputTokens());
      Work parent = work.parent();
      if (parent == null) {
        total = total.plus(counted);
      } else {
        below.merge(parent, counted, Usage::plus);
      }
    }
    return total;
  }
}
