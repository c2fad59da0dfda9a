package dev.turnbook.reader.shape;

import dev.turnbook.shared.message.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** Removes what a framework wrote around the words of a model call's messages. */
public final class Scaffolding {
  private static final String NEW_TASK = "New task:\n";
  private static final String TASK_ARGUMENTS = "\nYou have been provided with these additional arg";
  private static final List<String> THOUGHTS =
      List.of("Thought:", "I now know the final answer", "I now can give a great answer");
  private static final List<String> ANSWER_LABELS = List.of("\nFinal Answer:", "\nAnswer:");

  private Scaffolding() {}

  /**
   * Removes scaffolding from a model's input. The history is looked at only if the last question
   * has any, so most model calls cost a few comparisons.
   *
   * @param isSmolagents asked before "New task:" is removed, since a user might also type that
   */
  public static List<Utterance> outOfPrompt(
      List<Utterance> messages, BooleanSupplier isSmolagents) {
    int last = messages.size() - 1;
    while (last >= 0 && !messages.get(last).isQuestion()) {
      last--;
    }
    if (last < 0) {
      return messages;
    }
    String text = firstWords(messages.get(last));
    boolean inLoop = isObservation(messages, last);
    boolean hasTasks = (inLoop || text.startsWith(NEW_TASK)) && isSmolagents.getAsBoolean();
    return inLoop || question(text, hasTasks) != null ? stripped(messages, hasTasks) : messages;
  }

  public static List<Utterance> outOfCompletion(List<Utterance> messages) {
    int last = messages.size() - 1;
    if (last < 0 || !messages.get(last).isAnswer()) {
      return messages;
    }
    Utterance answer = messages.get(last);
    JsonNode blocks = answer.pieces().size() == 1 ? MachineText.blocks(firstWords(answer)) : null;
    if (blocks == null && reply(firstWords(answer)) == null) {
      return messages;
    }
    List<Utterance> stripped = new ArrayList<>(messages);
    stripped.set(
        last,
        blocks == null
            ? reworded(answer, Scaffolding::reply)
            : new Utterance(answer.role(), Shapes.content(blocks), answer.finished()));
    return stripped;
  }

  private static List<Utterance> stripped(List<Utterance> messages, boolean hasTasks) {
    List<Utterance> kept = new ArrayList<>();
    for (int i = 0; i < messages.size(); i++) {
      Utterance message = messages.get(i);
      if (message.role() != Role.USER) {
        kept.add(reworded(message, Scaffolding::reply));
      } else if (!isObservation(messages, i)) {
        kept.add(reworded(message, text -> question(text, hasTasks)));
      } else {
        // smolagents joins a chat's next task to the observation that ended the last one.
        String text = firstWords(message);
        int task = hasTasks ? text.indexOf("\n" + NEW_TASK) : -1;
        if (task >= 0) {
          kept.addAll(AppValues.text(task(text.substring(task + 1)), Role.USER));
        } else if (kept.get(kept.size() - 1).isAnswer()) {
          kept.remove(kept.size() - 1);
        }
      }
    }
    return kept;
  }

  /** Agents that call tools in plain text hand the result back under the user's role. */
  private static boolean isObservation(List<Utterance> messages, int index) {
    String text = firstWords(messages.get(index));
    if (index == 0
        || messages.get(index - 1).role() != Role.ASSISTANT
        || !(text.startsWith("Observation:") || text.startsWith("Call id: "))) {
      return false;
    }
    return messages.get(index - 1).pieces().stream()
        .anyMatch(
            piece ->
                piece instanceof Piece.Words words
                    && (words.text().contains("Calling tools:\n")
                        || words.text().contains("\nAction Input:")));
  }

  private static @Nullable String question(String text, boolean hasTasks) {
    if (text.startsWith(NEW_TASK)) {
      return hasTasks ? task(text) : null;
    }
    return text.startsWith("[[")
        ? FieldMarkers.words(text, Role.USER)
        : PromptTemplates.question(text);
  }

  private static String task(String text) {
    int arguments = text.indexOf(TASK_ARGUMENTS, NEW_TASK.length());
    return text.substring(NEW_TASK.length(), arguments < 0 ? text.length() : arguments);
  }

  private static @Nullable String reply(String text) {
    if (text.startsWith("[[")) {
      return FieldMarkers.words(text, Role.ASSISTANT);
    }
    if (THOUGHTS.stream().anyMatch(text::startsWith)) {
      for (String label : ANSWER_LABELS) {
        int at = text.indexOf(label);
        if (at >= 0) {
          return text.substring(at + label.length()).strip();
        }
      }
    }
    return null;
  }

  /** The message with each text replaced by the result of {@code words}, unless that is null. */
  private static Utterance reworded(Utterance message, Function<String, @Nullable String> words) {
    List<Piece> pieces = new ArrayList<>();
    for (Piece piece : message.pieces()) {
      String inside = piece instanceof Piece.Words text ? words.apply(text.text().strip()) : null;
      pieces.addAll(inside == null ? List.of(piece) : Pieces.words(StringNode.valueOf(inside)));
    }
    return new Utterance(message.role(), pieces, message.finished());
  }

  private static String firstWords(Utterance message) {
    for (Piece piece : message.pieces()) {
      if (piece instanceof Piece.Words words) {
        return words.text().strip();
      }
    }
    return "";
  }
}
