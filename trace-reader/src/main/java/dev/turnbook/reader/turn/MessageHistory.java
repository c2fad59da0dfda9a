package dev.turnbook.reader.turn;

import dev.turnbook.reader.dialect.Activity;
import dev.turnbook.reader.shape.JsonText;
import dev.turnbook.reader.shape.Piece;
import dev.turnbook.reader.shape.Utterance;
import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.message.Part;
import dev.turnbook.shared.message.Role;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Separates what a span's messages say about this turn from the history that they repeat. A
 * <i>question</i> is any message of the user, and the last one starts this turn.
 */
final class MessageHistory {
  /** Placeholders that senders record for a value that was absent or withheld. */
  private static final Set<String> PLACEHOLDERS =
      Set.of("null", "undefined", "{}", "[]", "<REDACTED>", "[REDACTED]");

  private MessageHistory() {}

  /** The user's last message. Some senders repeat the history only in the output. */
  static @Nullable Utterance question(SpanNode node) {
    Utterance asked = lastQuestion(node.observation().inputMessages());
    return asked != null && !isResumeCommand(asked, node) && !isPlaceholder(asked, node)
        ? asked
        : lastQuestion(node.observation().outputMessages());
  }

  /**
   * LangGraph's printed {@code Command(resume=...)} looks like text, but the user did not type it.
   */
  private static boolean isResumeCommand(Utterance asked, SpanNode node) {
    return asked.pieces().size() == 1
        && asked.pieces().get(0) instanceof Piece.Words words
        && words.text().startsWith("Command(")
        && node.observation().resumption() != null;
  }

  /**
   * Whether the message is a placeholder, and a model call below this span may have the real words.
   * "None" counts only in an answer: it is Python's blank, but users also type it.
   */
  private static boolean isPlaceholder(Utterance message, SpanNode node) {
    return !node.is(Activity.MODEL)
        && node.userFacingModelCalls() > 0
        && message.pieces().size() == 1
        && message.pieces().get(0) instanceof Piece.Words words
        && (PLACEHOLDERS.contains(words.text())
            || (message.isAnswer() && words.text().equals("None")));
  }

  static @Nullable Message userMessage(SpanNode node) {
    Utterance question = question(node);
    return question == null ? null : words(Role.USER, question.pieces());
  }

  /** The messages before the last question. */
  static List<Utterance> beforeQuestion(List<Utterance> messages) {
    return messages.subList(0, Math.max(0, messages.size() - afterQuestion(messages).size() - 1));
  }

  /** What a model said beside the tool calls that it asked for. */
  static @Nullable Message preamble(SpanNode node) {
    List<Piece> pieces = new ArrayList<>();
    newOutput(node).forEach(message -> pieces.addAll(message.pieces()));
    return pieces.isEmpty() || !(pieces.get(pieces.size() - 1) instanceof Piece.ToolCall)
        ? null
        : words(Role.ASSISTANT, pieces);
  }

  /** The message's text parsed as JSON, or null if it is no JSON. */
  static @Nullable JsonNode asJson(@Nullable Message message) {
    String text = message == null ? null : message.text();
    JsonNode value = text == null ? null : JsonText.decode(text).value();
    return value == null || value.isNull() || (value.isString() && value.stringValue().equals(text))
        ? null
        : value;
  }

  /** What follows the question in the span's input: the turn's tool calls and results so far. */
  static List<Utterance> inputAfterQuestion(SpanNode node) {
    return afterQuestion(node.observation().inputMessages());
  }

  /** Whether the span's output repeats its input, question included. */
  static boolean outputRepeatsInput(SpanNode node) {
    return lastQuestion(node.observation().outputMessages()) != null;
  }

  /** The span's output without the history that it repeats. */
  static List<Utterance> newOutput(SpanNode node) {
    List<Utterance> added = afterQuestion(node.observation().outputMessages());
    for (int i = 0; node.is(Activity.MODEL) && i < added.size(); i++) {
      if (added.get(i).has(Piece.ToolCall.class)) {
        return added.stream().map(MessageHistory::toolCallsLast).toList();
      }
    }
    return added;
  }

  /**
   * Whether the input's last question was answered before this span began. An input that was
   * recorded afterwards ends in the span's own reply, and that does not count.
   */
  static boolean wasAnswered(SpanNode node) {
    List<Utterance> soFar = inputAfterQuestion(node);
    if (soFar.isEmpty() || !soFar.get(soFar.size() - 1).isAnswer()) {
      return false;
    }
    return !Objects.equals(
        words(Role.ASSISTANT, soFar.get(soFar.size() - 1).pieces()), reply(node));
  }

  /**
   * What the assistant said after its last use of a tool. Of alternative completions, the first
   * counts.
   */
  static @Nullable Message reply(SpanNode node) {
    Message reply = null;
    boolean finished = false;
    for (Utterance message : newOutput(node)) {
      if (message.usesTools()
          || (message.isAnswer() && !finished && !isPlaceholder(message, node))) {
        reply =
            message.role() == Role.ASSISTANT
                ? words(Role.ASSISTANT, afterTools(message.pieces()))
                : null;
        finished = reply != null && message.finished();
      }
    }
    return reply;
  }

  /** A message of the pieces' text and media, without tool calls. Null when nothing is left. */
  static @Nullable Message words(Role role, List<Piece> pieces) {
    List<Part> parts = new ArrayList<>();
    for (Piece piece : pieces) {
      if (piece instanceof Piece.Words words) {
        parts.add(new Part.Text(words.text()));
      } else if (piece instanceof Piece.Media media) {
        parts.add(media.reference());
      }
    }
    return parts.isEmpty() ? null : new Message(role, List.copyOf(parts));
  }

  /**
   * Moves unanswered tool calls to the end: a model's words beside them are said before the tool
   * runs, in whatever order they were recorded.
   */
  private static Utterance toolCallsLast(Utterance message) {
    if (!message.has(Piece.ToolCall.class) || message.has(Piece.ToolResult.class)) {
      return message;
    }
    List<Piece> pieces = new ArrayList<>(message.pieces());
    pieces.sort(Comparator.comparing(piece -> piece instanceof Piece.ToolCall));
    return new Utterance(message.role(), pieces, message.finished());
  }

  private static List<Piece> afterTools(List<Piece> pieces) {
    int from = pieces.size();
    while (from > 0
        && !(pieces.get(from - 1) instanceof Piece.ToolCall
            || pieces.get(from - 1) instanceof Piece.ToolResult)) {
      from--;
    }
    return from == 0 ? pieces : pieces.subList(from, pieces.size());
  }

  private static @Nullable Utterance lastQuestion(List<Utterance> messages) {
    int index = messages.size() - afterQuestion(messages).size() - 1;
    return index < 0 ? null : messages.get(index);
  }

  private static List<Utterance> afterQuestion(List<Utterance> messages) {
    int from = messages.size();
    while (from > 0 && !messages.get(from - 1).isQuestion()) {
      from--;
    }
    return from == 0 ? messages : messages.subList(from, messages.size());
  }
}
