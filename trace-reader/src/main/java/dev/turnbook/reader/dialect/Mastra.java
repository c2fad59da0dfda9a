package dev.turnbook.reader.dialect;

import dev.turnbook.reader.shape.Utterance;
import dev.turnbook.shared.message.Role;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Mastra. A model step holds the output of the model call below it. */
record Mastra(SpanFields fields, String type) implements Dialect {
  private static final String STEP = "model_step";
  private static final Set<String> WITH_WORDS = Set.of("agent_run", "workflow_run", STEP);

  static @Nullable Dialect recognise(SpanFields span) {
    String type = span.has(KeyFamily.MASTRA) ? span.nameOrId("mastra.span.type") : null;
    return type == null ? null : new Mastra(span, type);
  }

  @Override
  public @Nullable Activity activity() {
    return switch (type) {
      case "agent_run" -> Activity.AGENT;
      case STEP -> Activity.MODEL;
      case "tool_call", "mcp_tool_call" -> Activity.TOOL;
      case "model_chunk", "processor_run" -> Activity.CHORE;
      default -> null;
    };
  }

  @Override
  public @Nullable JsonNode input(Activity activity) {
    return fields.json(key("input"));
  }

  @Override
  public @Nullable JsonNode output(Activity activity) {
    return fields.json(key("output"));
  }

  /** In a step's input, tool results are only placeholders. */
  @Override
  public @Nullable List<Utterance> inputMessages(Activity activity) {
    List<Utterance> said = said("input", Role.USER, activity);
    return said == null || !type.equals(STEP)
        ? said
        : said.stream().filter(message -> message.role() != Role.TOOL).toList();
  }

  @Override
  public @Nullable List<Utterance> outputMessages(Activity activity) {
    return said("output", Role.ASSISTANT, activity);
  }

  @Override
  public boolean isFreeForm() {
    return WITH_WORDS.contains(type);
  }

  private @Nullable List<Utterance> said(String side, Role speaker, Activity activity) {
    if (!WITH_WORDS.contains(type)) {
      return null;
    }
    return type.equals(STEP)
        ? UtteranceReader.fromValue(fields, key(side), fields.json(key(side)), speaker)
        : UtteranceReader.fromAttribute(fields, key(side), speaker, activity);
  }

  private String key(String side) {
    return "mastra." + type + "." + side;
  }
}
