package dev.turnbook.reader.turn;

import dev.turnbook.reader.dialect.Voicing;
import java.util.ArrayList;
import java.util.List;

/**
 * Cuts a call into turns: at the spans that its dialect marks as turns, and where the caller speaks
 * outside them. What the caller says before getting an answer stays one turn.
 */
final class CallCutter {
  private CallCutter() {}

  static List<Trace> cut(Trace call) {
    List<Integer> starts = new ArrayList<>();
    Work previous = null;
    String key = null;
    boolean waiting = false;
    for (Work mark : marks(call)) {
      Voicing voicing = mark.seen().voicing();
      String ownKey = mark.seen().turnKey();
      boolean opens;
      if (ownKey == null) {
        opens = voicing.cue() == Voicing.Cue.HEARD && !waiting;
        waiting = voicing.cue() == Voicing.Cue.HEARD;
      } else {
        // A reply that was generated ahead of time and thrown away leaves the caller waiting.
        waiting &= voicing.cue() == Voicing.Cue.REPLY;
        opens = !waiting && !ownKey.equals(key);
        waiting &= voicing.words() == null && voicing.firstAudioMs() == null;
        key = ownKey;
      }
      if (opens && previous != null) {
        starts.add(TurnCutter.widestWithout(mark, previous).position());
      }
      previous = mark;
    }
    return previous == null ? TurnCutter.cut(call) : TurnCutter.slices(call, starts);
  }

  private static List<Work> marks(Trace call) {
    List<Work> marks = new ArrayList<>();
    for (int at = 0; at < call.topDown().size(); ) {
      Work work = call.topDown().get(at);
      Voicing.Cue cue = work.seen().voicing().cue();
      boolean mark =
          work.seen().turnKey() != null || cue == Voicing.Cue.HEARD || cue == Voicing.Cue.SPOKEN;
      if (mark) {
        marks.add(work);
      }
      at = mark || work.isBackstage() ? work.end() : at + 1;
    }
    return marks;
  }
}
