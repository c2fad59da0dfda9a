package dev.turnbook.reader.turn;

import dev.turnbook.reader.dialect.Voicing;
import java.util.ArrayList;
import java.util.List;

/**
 * Cuts a voice call into turns: at the spans that its dialect marks as turns, and where the caller
 * speaks outside them. All that the caller says before getting an answer stays one turn.
 */
final class VoiceCallCutter {
  private VoiceCallCutter() {}

  static List<ObservedTrace> cut(ObservedTrace call) {
    List<SpanNode> marks = call.outermostOf(VoiceCallCutter::isMark);
    return marks.isEmpty() ? TurnCutter.cut(call) : TurnCutter.slices(call, cuts(marks));
  }

  private static boolean isMark(SpanNode work) {
    Voicing.Cue cue = work.seen().voicing().cue();
    return work.seen().turnKey() != null || cue == Voicing.Cue.HEARD || cue == Voicing.Cue.SPOKEN;
  }

  /** Where each turn but the first begins. */
  private static List<Integer> cuts(List<SpanNode> marks) {
    List<Integer> cuts = new ArrayList<>();
    String lastKey = null;
    boolean waiting = false; // Whether the caller has spoken and had no answer.
    for (int i = 0; i < marks.size(); i++) {
      Voicing voicing = marks.get(i).seen().voicing();
      String key = marks.get(i).seen().turnKey();
      boolean opens;
      if (key == null) {
        opens = voicing.cue() == Voicing.Cue.HEARD && !waiting;
        waiting = voicing.cue() == Voicing.Cue.HEARD;
      } else {
        boolean answers = waiting && voicing.cue() == Voicing.Cue.REPLY;
        opens = !answers && !key.equals(lastKey);
        // A reply that was generated ahead of time and thrown away leaves the caller waiting.
        waiting = answers && voicing.words() == null && voicing.firstAudioMs() == null;
        lastKey = key;
      }
      if (opens && i > 0) {
        cuts.add(TurnCutter.widestWithout(marks.get(i), marks.get(i - 1)).position());
      }
    }
    return cuts;
  }
}
