package dev.turnbook.reader.turn;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.turn.ToolUse.Source;
import dev.turnbook.shared.message.Part;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The tool calls of one trace, each once, from its spans and its messages. */
final class ToolCalls {
  private final ToolLedger ledger = new ToolLedger();
  private final List<Part.ToolCallResponse> strayResults = new ArrayList<>();
  private final boolean rootless;
  private final boolean onlyTools;
  private final Speech speech;

  /** Takes the steps of the tools' own spans, in time order. */
  ToolCalls(Trace trace, Speech speech, Timeline times, List<Step> runs) {
    this.speech = speech;
    rootless = trace.isRootless();
    onlyTools = rootless && speech.voices().isEmpty();
    Set<Work> voices = new HashSet<>(speech.voices());
    // Model calls go first: they say when each call was made, and the spans around them restate it.
    List<Work> witnesses = new ArrayList<>(trace.topDown());
    witnesses.sort(Comparator.comparing(work -> !work.isModelCall()));
    for (Work work : witnesses) {
      if (!work.isBackstage()) {
        strayResults.addAll(ToolMentions.enter(work, voices.contains(work), times, ledger));
      }
    }
    ledger.addRuns(runs);
  }

  List<Step> steps() {
    return ledger.uses().stream()
        .filter(use -> use.hasRun() || use.source() != Source.EARLIER_TURN)
        .map(ToolUse::toStep)
        .toList();
  }

  /** Results that may answer another trace's calls. */
  List<Part.ToolCallResponse> strayResults() {
    return rootless ? List.copyOf(strayResults) : List.of();
  }

  TurnLink link() {
    if (!rootless) {
      return TurnLink.NONE;
    }
    CallKey forQuestion = CallKey.ofQuestion(speech.user());
    List<CallKey> awaits = new ArrayList<>();
    List<CallKey> continues = new ArrayList<>();
    String lastPreamble = "";
    for (ToolUse use : ledger.uses()) {
      if (onlyTools) {
        continues.addAll(use.hasRun() ? CallKey.ofRun(use.call()) : List.of());
      } else if (use.source() == Source.EARLIER_CALL) {
        continues.addAll(CallKey.ofMention(use.call()));
        lastPreamble = requireNonNullElse(use.preamble(), lastPreamble);
      } else if (use.source() == Source.THIS_TRACE && !use.isAnswered()) {
        awaits.addAll(CallKey.filing(use.call()));
      }
    }
    strayResults.stream()
        .map(Part.ToolCallResponse::id)
        .distinct()
        .forEach(id -> continues.add(id.equals(Turn.NO_ID) ? forQuestion : CallKey.ofId(id)));
    if (!onlyTools && speech.user() != null) {
      if (!continues.isEmpty()) {
        continues.add(CallKey.unseen(speech.user(), ""));
        continues.add(CallKey.unseen(speech.user(), lastPreamble));
      }
      awaits.add(
          awaits.isEmpty()
              ? CallKey.unseen(speech.user(), CallKey.text(speech.reply()))
              : forQuestion);
    }
    return new TurnLink(digests(awaits), digests(continues));
  }

  private static List<String> digests(List<CallKey> keys) {
    return keys.stream()
        .filter(key -> key.match() != CallKey.Match.ID_AND_ARGUMENTS) // The id alone finds as much.
        .distinct()
        .map(CallKey::digest)
        .toList();
  }
}
