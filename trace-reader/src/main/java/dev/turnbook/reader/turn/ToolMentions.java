package dev.turnbook.reader.turn;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.shape.Piece;
import dev.turnbook.reader.shape.Utterance;
import dev.turnbook.reader.turn.ToolUse.Source;
import dev.turnbook.shared.message.Part;
import dev.turnbook.shared.message.Role;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Enters the tool calls and results in one span's messages into the turn's ledger. */
final class ToolMentions {
  private final ToolLedger ledger;
  private final ToolLedger.Search mentionSearch;
  private final ToolLedger.Search renamed;
  private final boolean speaksToUser;
  private final Set<String> callIds = new HashSet<>();
  private final Set<String> resultIds = new HashSet<>();
  private final Set<ToolUse> open = new LinkedHashSet<>();
  private final Map<String, Deque<ToolUse>> openById = new HashMap<>();
  private final List<Part.ToolCallResponse> strayResults = new ArrayList<>();
  private final List<Piece.ToolResult> resultsWithoutId = new ArrayList<>();

  private ToolMentions(ToolLedger ledger, boolean speaksToUser) {
    this.ledger = ledger;
    this.mentionSearch = ledger.newMentionSearch();
    this.renamed =
        ledger.newSearch(
            use ->
                use.isAnswered()
                    || mentionSearch.hasReturned(use)
                    || callIds.contains(use.call().id()));
    this.speaksToUser = speaksToUser;
  }

  /**
   * Enters a span's messages, and returns the results whose tool calls the ledger does not know.
   *
   * @param isModelCall whether the span is the best record of a model call, and not a repeat of one
   */
  static List<Part.ToolCallResponse> enter(
      SpanNode node,
      boolean isModelCall,
      boolean speaksToUser,
      SpanTimes times,
      ToolLedger ledger) {
    List<Utterance> soFar = MessageHistory.inputAfterQuestion(node);
    List<Utterance> added = MessageHistory.newOutput(node);
    if (soFar.isEmpty() && added.stream().noneMatch(Utterance::usesTools)) {
      return List.of();
    }
    ToolMentions mentions = new ToolMentions(ledger, speaksToUser);
    mentions.read(
        soFar,
        times.start(node),
        MessageHistory.wasAnswered(node) ? Source.EARLIER_TURN : Source.EARLIER_CALL,
        false);
    if (isModelCall && !ledger.answerLatest(mentions.resultsWithoutId, times.start(node))) {
      mentions.resultsWithoutId.forEach(
          result ->
              mentions.strayResults.add(new Part.ToolCallResponse(Turn.NO_ID, result.value())));
    }
    if (isModelCall && !MessageHistory.outputRepeatsInput(node)) {
      mentions.read(added, times.end(node), Source.THIS_TRACE, true);
    } else {
      // The output may repeat the input, so it gets a search of its own.
      new ToolMentions(ledger, speaksToUser).read(added, times.end(node), Source.THIS_TRACE, false);
    }
    return mentions.strayResults;
  }

  /**
   * A tool call in a model's output is new, unless a second instrumentation recorded the very same.
   */
  private static List<ToolCallKey> keysOfNewCall(Piece.ToolCall call) {
    String id = call.id();
    return id == null ? List.of() : List.of(ToolCallKey.exact(id, call));
  }

  private void read(List<Utterance> messages, Instant at, Source source, boolean areNew) {
    noteIds(messages);
    List<String> said = new ArrayList<>();
    for (Utterance message : messages) {
      for (Piece piece : message.pieces()) {
        if (piece instanceof Piece.Words words && message.role() == Role.ASSISTANT) {
          said.add(words.text());
        } else if (piece instanceof Piece.ToolCall call) {
          ToolUse fresh = new ToolUse(call, at, source);
          ToolUse use =
              areNew ? mentionSearch.takeOrAdd(keysOfNewCall(call), fresh) : findRepeated(fresh);
          if (speaksToUser && !said.isEmpty()) {
            use.notePreamble(String.join("\n", said));
          }
          said.clear();
          awaitResult(call.id(), use);
        } else if (piece instanceof Piece.ToolResult result) {
          said.clear();
          answer(result, at);
        }
      }
    }
  }

  private void noteIds(List<Utterance> messages) {
    for (Utterance message : messages) {
      for (Piece piece : message.pieces()) {
        if (piece instanceof Piece.ToolCall call && call.id() != null) {
          callIds.add(call.id());
        } else if (piece instanceof Piece.ToolResult result && result.id() != null) {
          resultIds.add(result.id());
        }
      }
    }
  }

  /**
   * Finds the use that a history repeats. The Responses API has two ids for a tool call, so an
   * unknown id may stand for an unanswered tool call with the same arguments, unless the history
   * holds that one too.
   */
  private ToolUse findRepeated(ToolUse mention) {
    Piece.ToolCall call = mention.call();
    String id = call.id();
    if (id != null && !ledger.knows(id)) {
      ToolUse same = renamed.take(List.of(ToolCallKey.ofArguments(call)));
      if (same != null) {
        ledger.file(same, call);
      }
    }
    return mentionSearch.takeOrAdd(ToolCallKey.ofMention(call), mention);
  }

  private void awaitResult(@Nullable String id, ToolUse use) {
    open.add(use);
    openById.computeIfAbsent(requireNonNullElse(id, ""), absent -> new ArrayDeque<>()).add(use);
  }

  private void answer(Piece.ToolResult result, Instant at) {
    String id = result.id();
    ToolUse use = id == null ? open.stream().findFirst().orElse(null) : nextOpen(id);
    if (use == null && id != null && !ledger.knows(id)) {
      use = renameFirstOpen(id);
    }
    if (use != null) {
      open.remove(use);
      use.answer(result, at);
    } else if (id == null) {
      resultsWithoutId.add(result);
    } else if (!ledger.answer(id, result, at)) {
      strayResults.add(new Part.ToolCallResponse(id, result.value()));
    }
  }

  /**
   * A result with an unknown id answers the first open tool call, unless another result names it.
   */
  private @Nullable ToolUse renameFirstOpen(String id) {
    ToolUse use = open.stream().findFirst().orElse(null);
    if (use == null || use.isAnswered() || resultIds.contains(use.call().id())) {
      return null;
    }
    use.rename(id);
    ledger.file(use, use.call());
    return use;
  }

  /** The open tool call with this id, else the first that has no id. */
  private @Nullable ToolUse nextOpen(String id) {
    Deque<ToolUse> calls = openById.getOrDefault(id, openById.get(""));
    return calls == null ? null : calls.poll();
  }
}
