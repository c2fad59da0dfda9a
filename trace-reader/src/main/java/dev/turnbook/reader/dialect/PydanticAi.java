package dev.turnbook.reader.dialect;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.shape.Piece;
import dev.turnbook.reader.shape.Utterance;
import dev.turnbook.shared.message.Role;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** Pydantic AI's run, and the model calls and tools of its earlier formats. */
record PydanticAi(SpanFields fields) implements Dialect {
  private static final String ALL = "pydantic_ai.all_messages";
  private static final String ALL_EVENTS = "all_messages_events";
  private static final String EVENTS = "events";
  private static final String RESULT = "final_result";
  private static final String RETRY = "\n\nFix the errors and try again.";

  @Override
  public @Nullable Activity activity() {
    return fields.has(ALL) || fields.has(ALL_EVENTS) ? Activity.AGENT : null;
  }

  @Override
  public @Nullable JsonNode input(Activity activity) {
    return activity == Activity.TOOL ? fields.json("tool_arguments") : events(false);
  }

  @Override
  public @Nullable JsonNode output(Activity activity) {
    return activity == Activity.TOOL ? fields.json("tool_response") : events(true);
  }

  @Override
  public @Nullable List<Utterance> inputMessages(Activity activity) {
    JsonNode events = events(false);
    return withoutRetries(
        events == null
            ? UtteranceReader.messages(fields, GenAiAttributes.INPUT, Role.USER)
            : UtteranceReader.messages(fields, EVENTS, events, Role.USER));
  }

  /** A run's messages include the history. A structured result is not among them. */
  @Override
  public @Nullable List<Utterance> outputMessages(Activity activity) {
    if (activity != Activity.AGENT) {
      JsonNode choices = events(true);
      return choices == null
          ? null
          : UtteranceReader.messages(fields, EVENTS, choices, Role.ASSISTANT);
    }
    List<Utterance> messages =
        withoutRetries(
            UtteranceReader.messages(fields, fields.has(ALL) ? ALL : ALL_EVENTS, Role.ASSISTANT));
    if ((messages.isEmpty() || !messages.get(messages.size() - 1).isAnswer()) && !defersTools()) {
      messages.addAll(UtteranceReader.fromText(fields, RESULT, Role.ASSISTANT));
    }
    return messages;
  }

  @Override
  public @Nullable Long tokens(TokenKind kind) {
    return switch (kind) {
      case INPUT -> UsageValues.count(fields, "gen_ai.aggregated_usage.input_tokens");
      case OUTPUT -> UsageValues.count(fields, "gen_ai.aggregated_usage.output_tokens");
      case CACHED, CACHE_WRITE, REASONING -> null;
    };
  }

  @Override
  public boolean isPaused() {
    return fields.has("pydantic_ai.tool.deferral.name");
  }

  /** A run that stops for an approval or a client's tool has those requests as its result. */
  private boolean defersTools() {
    JsonNode result = fields.at(RESULT);
    return result.path("calls").isArray() && result.path("approvals").isArray();
  }

  /** Pydantic AI's first format lists all of a model call's GenAI events in one attribute. */
  private @Nullable JsonNode events(boolean choices) {
    ArrayNode events = JsonNodeFactory.instance.arrayNode();
    for (JsonNode event : fields.at(EVENTS)) {
      if (event.has("message") == choices) {
        events.add(event);
      }
    }
    return events.isEmpty() ? null : events;
  }

  /**
   * Drops each answer that failed validation, and the complaint about it, which has the user's
   * role. The user saw neither.
   */
  private static List<Utterance> withoutRetries(@Nullable List<Utterance> messages) {
    List<Utterance> kept = new ArrayList<>();
    for (Utterance message : requireNonNullElse(messages, List.<Utterance>of())) {
      if (!isRetry(message)) {
        kept.add(message);
      } else if (!kept.isEmpty() && kept.get(kept.size() - 1).isAnswer()) {
        kept.remove(kept.size() - 1);
      }
    }
    return kept;
  }

  private static boolean isRetry(Utterance message) {
    return message.role() == Role.USER
        && message.pieces().size() == 1
        && message.pieces().get(0) instanceof Piece.Words words
        && words.text().endsWith(RETRY);
  }
}
