package dev.turnbook.reader.turn;

import dev.turnbook.reader.dialect.Activity;
import dev.turnbook.reader.shape.AppValues;
import dev.turnbook.reader.shape.MachineText;
import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.message.Part;
import dev.turnbook.shared.message.Role;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Tells what the user typed by comparing a function's input with the prompts of its models. */
final class TypedQuestion {
  /** Shorter arguments are as likely to be a name or a setting. */
  private static final int FEWEST_WORDS = 3;

  /** Each argument costs a pass over the prompt. */
  private static final int MOST_ARGUMENTS = 20;

  private final List<SpanNode> spans;
  private @Nullable Map<String, Message> prompts;

  /** Takes the spans that may hold the question, earliest first. */
  TypedQuestion(List<SpanNode> spans) {
    this.spans = spans;
  }

  /** What the user typed into this function. Null if the span's own messages should be used. */
  @Nullable Message of(SpanNode function) {
    JsonNode input = function.observation().input();
    Message asked = MessageHistory.userMessage(function);
    if (!input.isString()) {
      return asked == null && function.userFacingModelCalls() > 0 ? argumentInPrompt(input) : null;
    }
    String text = input.stringValue();
    if (asked != null && text.equals(asked.text())) {
      return null;
    }
    // Text that looks like a printed value was pasted by the user, if a model got the same text.
    if (function.userFacingModelCalls() > 0) {
      return prompts().get(text);
    }
    return asked == null && MachineText.isPrinted(text) ? message(text) : null;
  }

  /** The one argument that the first prompt was built around, whatever its name. */
  private @Nullable Message argumentInPrompt(JsonNode input) {
    String prompt = prompts().keySet().stream().findFirst().orElse("");
    if (prompt.indexOf('\n') < 0) {
      return null;
    }
    List<String> quoted =
        AppValues.textArguments(input).stream()
            .limit(MOST_ARGUMENTS)
            .filter(text -> text.split(" ", FEWEST_WORDS).length == FEWEST_WORDS)
            .filter(text -> standsApart(text, prompt))
            .distinct()
            .limit(2)
            .toList();
    return quoted.size() == 1 ? message(quoted.get(0)) : null;
  }

  /** Whether the text fills whole lines of the prompt, except for a label such as "Question: ". */
  private static boolean standsApart(String text, String prompt) {
    String lastLine = text.substring(text.lastIndexOf('\n') + 1);
    int end = prompt.length();
    while (end > 0 && !prompt.startsWith(lastLine, end - lastLine.length())) {
      end = prompt.lastIndexOf('\n', end - 1);
    }
    int start = end - text.length();
    return prompt.startsWith(text, start)
        && (start == 0 || prompt.startsWith("\n", start - 1) || prompt.startsWith(": ", start - 2));
  }

  private Map<String, Message> prompts() {
    if (prompts == null) {
      prompts = new LinkedHashMap<>();
      for (SpanNode node : spans) {
        Message asked = node.is(Activity.MODEL) ? MessageHistory.userMessage(node) : null;
        if (asked != null && asked.text() != null) {
          prompts.putIfAbsent(asked.text(), asked);
        }
      }
    }
    return prompts;
  }

  private static Message message(String text) {
    return new Message(Role.USER, List.of(new Part.Text(text)));
  }
}
