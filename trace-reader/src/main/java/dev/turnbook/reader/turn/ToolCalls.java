package dev.turnbook.reader.turn;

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

  /** Takes the steps of the tools' own spans, in time order. */
  ToolCalls(Trace trace, Speech speech, Timeline times, List<Step> runs) {
    rootless = trace.isRootless();
    onlyTools = rootless && speech.voices().isEmpty();
    Set<Work> voices = new HashSet<>(speech.voices());
    // Model calls go first: they say when each call was made, and the spans around them restate it.
    List<Work> witnesses = trace.earliestFirst(work -> true);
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
    List<CallKey> awaits = new ArrayList<>();
    List<CallKey> continues = new ArrayList<>();
    for (ToolUse use : ledger.uses()) {
      if (onlyTools) {
        continues.addAll(use.hasRun() ? CallKey.ofRun(use.call()) : List.of());
      } else if (use.source() == Source.EARLIER_CALL) {
        continues.addAll(CallKey.ofMention(use.call()));
      } else if (use.source() == Source.THIS_TRACE && !use.isAnswered()) {
        awaits.addAll(CallKey.filing(use.call()));
      }
    }
    strayResults.forEach(result -> continues.add(CallKey.ofId(result.id())));
    return new TurnLink(digests(awaits), digests(continues));
  }

  private static List<String> digests(List<CallKey> keys) {
    return keys.stream()
        .filter(key -> key.match() != CallKey.Match.ID_AND_ARGUMENTS) // The id alone finds as much.
        .map(CallKey::digest)
        .distinct()
        .toList();
  }
}
