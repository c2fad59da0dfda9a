package dev.turnbook.reader.turn;

import dev.turnbook.reader.dialect.VoiceFacts;
import java.util.ArrayList;
import java.util.List;

/**
 * Cuts a voice call into turns: at the spans that its dialect marks as turns, and where the caller
 * speaks outside them. All that the caller says before getting an answer stays one turn.
 */
final class VoiceCallCutter {
  private VoiceCallCutter() {}

  static List<ObservedTrace> cut(ObservedTrace voiceCall) {
    List<SpanNode> marks = voiceCall.outermostOf(VoiceCallCutter::isMark);
    return marks.isEmpty() ? TurnCutter.cut(voiceCall) : TurnCutter.slices(voiceCall, cuts(marks));
  }

  private static boolean isMark(SpanNode node) {
    VoiceFacts.Cue cue = node.observation().voiceFacts().cue();
    return node.observation().turnKey() != null
        || cue == VoiceFacts.Cue.HEARD
        || cue == VoiceFacts.Cue.SPOKEN;
  }

  /** Where each turn but the first begins. */
  private static List<Integer> cuts(List<SpanNode> marks) {
    List<Integer> cuts = new ArrayList<>();
    String lastKey = null;
    boolean waiting = false; // Whether the caller has spoken and had no answer.
    for (int i = 0; i < marks.size(); i++) {
      VoiceFacts voicing = marks.get(i).observation().voiceFacts();
      String key = marks.get(i).observation().turnKey();
      boolean opens;
      if (key == null) {
        opens = voicing.cue() == VoiceFacts.Cue.HEARD && !waiting;
        waiting = voicing.cue() == VoiceFacts.Cue.HEARD;
      } else {
        boolean answers = waiting && voicing.cue() == VoiceFacts.Cue.REPLY;
        opens = !answers && !key.equals(lastKey);
        // A reply that was generated ahead of time and thrown away leaves the caller waiting.
        waiting = answers && voicing.words() == null && voicing.firstAudioMs() == null;
        lastKey = key;
      }
      if (opens && i > 0) {
        cuts.add(TurnCutter.widestAncestorWithout(marks.get(i), marks.get(i - 1)).position());
      }
    }
    return cuts;
  }
}
