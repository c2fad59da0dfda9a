package dev.turnbook.reader.turn;

import dev.turnbook.reader.shape.Piece;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The distinct tool uses of a turn. Each is filed under its {@link ToolCallKey}s, so that a later
 * mention, run or result finds it.
 */
final class ToolLedger {
  private final List<ToolUse> uses = new ArrayList<>();
  private final Map<ToolCallKey, List<ToolUse>> filed = new HashMap<>();
  private final Search withoutRun = new Search(ToolUse::hasRun);
  private final Search withoutSpan = new Search(use -> use.hasRun() || use.wasPaused());
  private final Search withoutAnswer = new Search(ToolUse::isAnswered);

  /**
   * Finds the earliest use under a key. One search never returns a use twice, and looks at each use
   * once per key.
   */
  final class Search {
    private final Map<ToolCallKey, Integer> nextIndex = new HashMap<>();
    private final Set<ToolUse> taken = new HashSet<>();
    private final Predicate<ToolUse> isSpent;

    private Search(Predicate<ToolUse> isSpent) {
      this.isSpent = isSpent;
    }

    @Nullable ToolUse take(List<ToolCallKey> keys) {
      for (ToolCallKey key : keys) {
        List<ToolUse> candidates = filed.getOrDefault(key, List.of());
        for (int next = nextIndex.getOrDefault(key, 0); next < candidates.size(); next++) {
          nextIndex.put(key, next + 1);
          ToolUse use = candidates.get(next);
          if (!isSpent.test(use) && taken.add(use)) {
            return use;
          }
        }
      }
      return null;
    }

    /**
     * The use that is filed under these keys. If there is none, {@code fresh} is added and
     * returned.
     */
    ToolUse takeOrAdd(List<ToolCallKey> keys, ToolUse fresh) {
      ToolUse known = take(keys);
      if (known != null) {
        known.fillInArguments(fresh.call());
        return known;
      }
      add(fresh);
      taken.add(fresh);
      return fresh;
    }

    /** Whether this search has already returned the use. */
    boolean hasReturned(ToolUse use) {
      return taken.contains(use);
    }
  }

  /** A search for one list of messages. Within it, two equal tool calls are two uses. */
  Search newMentionSearch() {
    return new Search(use -> false);
  }

  /** A search that skips the uses that match {@code isSpent}. */
  Search newSearch(Predicate<ToolUse> isSpent) {
    return new Search(isSpent);
  }

  boolean knows(String id) {
    return filed.containsKey(ToolCallKey.ofId(id));
  }

  /** Files a use under this tool call's keys, in addition to any that it has. */
  void file(ToolUse use, Piece.ToolCall call) {
    for (ToolCallKey key : ToolCallKey.forFiling(call)) {
      filed.computeIfAbsent(key, absent -> new ArrayList<>()).add(use);
    }
  }

  List<ToolUse> uses() {
    return uses;
  }

  /** Gives a result to the tool call with this id, and returns whether that id is known. */
  boolean answer(String id, Piece.ToolResult result, Instant at) {
    ToolUse use = withoutAnswer.take(List.of(ToolCallKey.ofId(id)));
    if (use != null) {
      use.answer(result, at);
    }
    return knows(id);
  }

  /**
   * Gives results without ids to the latest tool calls, in order. Returns false, and does nothing,
   * if there are fewer tool calls than results.
   */
  boolean answerLatest(List<Piece.ToolResult> results, Instant at) {
    int first = uses.size() - results.size();
    for (int i = 0; first >= 0 && i < results.size(); i++) {
      uses.get(first + i).answer(results.get(i), at);
    }
    return first >= 0;
  }

  /** Pairs the spans of paused tools with their tool calls. A later run replaces such a span. */
  void addPauses(List<Step> pauses) {
    Search unfinished = new Search(ToolUse::hasRun);
    for (Step pause : pauses) {
      Piece.ToolCall call = ToolUse.callOf(pause);
      ToolUse fresh = new ToolUse(call, pause.startedAt(), ToolUse.Source.THIS_TRACE);
      ToolUse use = unfinished.takeOrAdd(ToolCallKey.ofRun(call), fresh);
      use.pausedAs(pause);
      file(use, call);
    }
  }

  /**
   * Pairs tools' spans with their tool calls. Exact matches go first, so that a loose match cannot
   * take another span's tool call.
   *
   * @param hasAllCalls whether the ledger has every tool call that the model made for these runs. A
   *     run that is left over then matches by its arguments alone, whatever its id.
   */
  void addRuns(List<Step> runs, boolean hasAllCalls) {
    List<Step> unpaired = runs;
    if (!uses.isEmpty()) {
      unpaired =
          pair(pair(runs, withoutRun, ToolCallKey::ofMention), withoutSpan, ToolCallKey::ofRun);
      if (hasAllCalls) {
        unpaired = pair(unpaired, withoutSpan, call -> List.of(ToolCallKey.ofArguments(call)));
      }
    }
    for (Step run : unpaired) {
      ToolUse use = new ToolUse(ToolUse.callOf(run), run.startedAt(), ToolUse.Source.THIS_TRACE);
      use.ranAs(run);
      add(use);
    }
  }

  private static List<Step> pair(
      List<Step> runs, Search search, Function<Piece.ToolCall, List<ToolCallKey>> keys) {
    List<Step> unpaired = new ArrayList<>();
    for (Step run : runs) {
      ToolUse use = search.take(keys.apply(ToolUse.callOf(run)));
      if (use == null) {
        unpaired.add(run);
      } else {
        use.ranAs(run);
      }
    }
    return unpaired;
  }

  private void add(ToolUse use) {
    uses.add(use);
    file(use, use.call());
  }
}
