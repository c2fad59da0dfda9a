package dev.turnbook.reader.turn;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.dialect.Activity;
import dev.turnbook.reader.shape.Piece;
import dev.turnbook.reader.shape.Utterance;
import dev.turnbook.reader.turn.ToolUse.Source;
import dev.turnbook.shared.message.Part;
import java.util.ArrayList;
import java.util.List;

/**
 * Works out a trace's {@link TurnLink}. One turn spreads over several traces in two ways: each
 * model call is a trace of its own, or a run stops for the user or a client's tool and is resumed.
 */
record TurnLinkBuilder(ObservedTrace trace, TurnWords turnWords, ToolCallCollector tools) {
  TurnLink link() {
    if (trace.isRootless()) {
      return ofRootlessTrace();
    }
    return trace.isVoiceCall() ? TurnLink.NONE : link(awaitedByRun(), continuedByRun());
  }

  private TurnLink ofRootlessTrace() {
    boolean onlyTools = turnWords.userFacingSpans().isEmpty();
    List<ToolCallKey> awaits = new ArrayList<>();
    List<ToolCallKey> continues = new ArrayList<>();
    String lastPreamble = "";
    for (ToolUse use : tools.uses()) {
      if (onlyTools) {
        continues.addAll(
            use.hasRun() || use.wasPaused() ? ToolCallKey.ofRun(use.call()) : List.of());
      } else if (use.source() == Source.EARLIER_CALL) {
        continues.addAll(ToolCallKey.ofMention(use.call()));
        lastPreamble = requireNonNullElse(use.preamble(), lastPreamble);
      } else if (use.source() == Source.THIS_TRACE && !use.isAnswered()) {
        awaits.addAll(ToolCallKey.forFiling(use.call()));
      }
    }
    for (Part.ToolCallResponse stray : tools.strayResults()) {
      continues.add(stray.id().equals(Turn.NO_ID) ? question() : ToolCallKey.ofId(stray.id()));
    }
    if (!onlyTools && turnWords.user() != null) {
      if (!continues.isEmpty()) {
        continues.add(ToolCallKey.unseen(turnWords.user(), ""));
        continues.add(ToolCallKey.unseen(turnWords.user(), lastPreamble));
      }
      awaits.add(
          awaits.isEmpty()
              ? ToolCallKey.unseen(turnWords.user(), ToolCallKey.text(turnWords.reply()))
              : question());
    }
    return link(awaits, continues);
  }

  /**
   * The keys that a run awaits: its open tool calls, and its question if it paused, gave no reply
   * or left a tool call open.
   */
  private List<ToolCallKey> awaitedByRun() {
    boolean stopped = turnWords.reply() == null || isPaused();
    List<ToolCallKey> keys = new ArrayList<>();
    for (ToolUse use : tools.uses()) {
      if (use.isOpen() && use.source() != Source.EARLIER_TURN && (stopped || !use.hasRun())) {
        keys.addAll(ToolCallKey.forFiling(use.call()));
      }
    }
    if (turnWords.user() != null && (stopped || !keys.isEmpty())) {
      keys.add(question());
    }
    return keys;
  }

  private boolean isPaused() {
    for (SpanNode node : trace.topDown()) {
      if (!node.is(Activity.MODEL) && node.observation().isPaused()) {
        return true;
      }
    }
    return false;
  }

  /**
   * The keys that a resumed run continues. A run is resumed if its first history already has tool
   * calls for the question, or its input is a command to resume. If the user said something new,
   * the run is a turn of its own.
   */
  private List<ToolCallKey> continuedByRun() {
    SpanNode opening = turnWords.earliestHistory();
    List<ToolCallKey> keys = opening == null ? new ArrayList<>() : carriedInto(opening);
    String user = ToolCallKey.text(turnWords.user());
    if (opening != null
        && !keys.isEmpty()
        && turnWords.user() != null
        && !user.equals(ToolCallKey.text(MessageHistory.userMessage(opening)))) {
      return List.of(question());
    }
    String resumption = turnWords.resumption();
    if (resumption != null && turnWords.user() == null) {
      tools.uses().forEach(use -> keys.addAll(ToolCallKey.ofMention(use.call())));
    } else if (resumption != null && !resumption.contains(user)) {
      keys.add(question());
    }
    return keys;
  }

  private List<ToolCallKey> carriedInto(SpanNode opening) {
    List<ToolCallKey> keys = new ArrayList<>();
    if (MessageHistory.wasAnswered(opening)) {
      return keys;
    }
    for (Utterance message : MessageHistory.inputAfterQuestion(opening)) {
      for (Piece piece : message.pieces()) {
        if (piece instanceof Piece.ToolCall call) {
          keys.addAll(ToolCallKey.ofMention(call));
        } else if (piece instanceof Piece.ToolResult result) {
          String id = result.id();
          keys.add(id == null ? question() : ToolCallKey.ofId(id));
        }
      }
    }
    return keys;
  }

  private ToolCallKey question() {
    return ToolCallKey.ofQuestion(turnWords.user());
  }

  private static TurnLink link(List<ToolCallKey> awaits, List<ToolCallKey> continues) {
    return awaits.isEmpty() && continues.isEmpty()
        ? TurnLink.NONE
        : new TurnLink(digests(awaits), digests(continues));
  }

  private static List<String> digests(List<ToolCallKey> keys) {
    return keys.stream()
        // A key of the id alone matches whatever a key of id and arguments would.
        .filter(key -> key.match() != ToolCallKey.Match.ID_AND_ARGUMENTS)
        .distinct()
        .map(ToolCallKey::digest)
        .toList();
  }
}
