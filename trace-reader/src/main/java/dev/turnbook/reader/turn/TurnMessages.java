package dev.turnbook.reader.turn;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.message.Part;
import dev.turnbook.shared.message.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** Writes a turn as messages in the import format. */
final class TurnMessages {
  private final List<Message> messages = new ArrayList<>();
  private final List<Part> preambles = new ArrayList<>();
  private final List<Part> toolCalls = new ArrayList<>();
  private final List<Message> responses = new ArrayList<>();

  private TurnMessages() {}

  /** Tool calls that follow the same model call go into one message. */
  static List<Message> of(Turn turn) {
    TurnMessages writer = new TurnMessages();
    writer.add(turn.user());
    boolean followsModel = false;
    for (int index = 0; index < turn.steps().size(); index++) {
      Step step = turn.steps().get(index);
      if (step.kind() == Step.Kind.LLM) {
        writer.endRound();
        followsModel = true;
      } else if (step.kind() == Step.Kind.TOOL) {
        if (!followsModel) {
          writer.endRound();
        }
        writer.addToolCall(step, callId(turn, index));
      }
    }
    writer.endRound();
    writer.add(turn.reply());
    return List.copyOf(writer.messages);
  }

  /**
   * The import format needs an id on every tool call. A missing one is made from the span's id or
   * the step's index.
   */
  private static String callId(Turn turn, int index) {
    Step step = turn.steps().get(index);
    return step.callId() != null
        ? step.callId()
        : requireNonNullElse(step.spanId(), turn.traceIds().get(0) + "-" + index);
  }

  private void addToolCall(Step step, String id) {
    if (step.preamble() != null) {
      preambles.add(new Part.Text(step.preamble()));
    }
    toolCalls.add(new Part.ToolCall(id, step.name(), step.input()));
    JsonNode response =
        step.output().isNull() && step.error() != null
            ? JsonNodeFactory.instance.objectNode().put("error", step.error())
            : step.output();
    if (step.spanId() != null || !response.isNull()) {
      responses.add(new Message(Role.TOOL, List.of(new Part.ToolCallResponse(id, response))));
    }
  }

  private void endRound() {
    if (!toolCalls.isEmpty()) {
      messages.add(
          new Message(
              Role.ASSISTANT, Stream.concat(preambles.stream(), toolCalls.stream()).toList()));
      messages.addAll(responses);
      preambles.clear();
      toolCalls.clear();
      responses.clear();
    }
  }

  private void add(@Nullable Message message) {
    if (message != null) {
      messages.add(message);
    }
  }
}
