package dev.turnbook.reader.turn;

import dev.turnbook.reader.dialect.Activity;
import dev.turnbook.reader.shape.Piece;
import dev.turnbook.reader.shape.Utterance;
import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.message.Role;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The user's message of a turn, and the span that gave it. An agent or workflow knows what the user
 * typed, so it is preferred to the model calls below it, and an outer span to an inner one.
 */
record Question(@Nullable SpanNode source, @Nullable Message message) {
  private static final Question NONE = new Question(null, null);

  static Question of(ObservedTrace trace) {
    int modelCallCount = trace.userFacingModelCalls();
    List<SpanNode> candidates = trace.earliestFirst(node -> !node.isInternal());
    candidates.removeIf(
        node -> modelCallCount > 0 && node.userFacingModelCalls() == 0 && node.isAppFunction());
    candidates.sort(
        Comparator.comparingInt(
            node -> node.wrapsTurn(modelCallCount) ? 0 : node.inSubAgent() ? 2 : 1));
    Set<Message> answered = new HashSet<>();
    Map<JsonNode, Message> shownToModels = null;
    // Set to a span whose user message is empty. Only spans below it are asked after that.
    SpanNode emptyQuestion = null;
    TypedQuestion typedQuestion = new TypedQuestion(candidates);
    for (SpanNode node : candidates) {
      if (emptyQuestion != null && !emptyQuestion.contains(node)) {
        continue;
      }
      if (!node.is(Activity.MODEL) && node.observation().isFreeForm()) {
        shownToModels = shownToModels != null ? shownToModels : byJson(candidates);
        Message typed = shownToModels.get(node.observation().input());
        typed = typed != null ? typed : typedQuestion.of(node);
        if (typed != null) {
          return new Question(node, typed);
        }
      }
      Utterance question = MessageHistory.question(node);
      if (question == null) {
        continue;
      }
      Message words = MessageHistory.words(Role.USER, question.pieces());
      // Words that end a model's input may be the start of its answer, filled in by the app.
      if (!node.is(Activity.MODEL) && MessageHistory.wasAnswered(node)) {
        if (!node.observation().isFreeForm()) {
          return NONE;
        }
        answered.add(words); // An app's function may have been given only the history.
      } else if (answered.contains(words) && !MessageHistory.inputAfterQuestion(node).isEmpty()) {
        return NONE;
      } else if (words != null) {
        return new Question(node, words);
      } else if (emptyQuestion == null && !question.has(Piece.Unreadable.class)) {
        emptyQuestion = node;
      }
    }
    return new Question(emptyQuestion, null);
  }

  /**
   * The model calls' questions that are JSON, by their value. A function's input with the same
   * value was typed by the user.
   */
  private static Map<JsonNode, Message> byJson(List<SpanNode> spans) {
    Map<JsonNode, Message> questions = new HashMap<>();
    for (SpanNode node : spans) {
      Message asked = node.is(Activity.MODEL) ? MessageHistory.userMessage(node) : null;
      JsonNode json = MessageHistory.asJson(asked);
      if (json != null) {
        questions.putIfAbsent(json, asked);
      }
    }
    return questions;
  }
}
