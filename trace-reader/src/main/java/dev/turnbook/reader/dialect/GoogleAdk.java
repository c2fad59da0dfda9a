package dev.turnbook.reader.dialect;

import dev.turnbook.reader.shape.Piece;
import dev.turnbook.reader.shape.ToolOutputs;
import dev.turnbook.reader.shape.Utterance;
import dev.turnbook.shared.message.Role;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Google's Agent Development Kit. */
record GoogleAdk(SpanFields fields) implements Dialect {
  /** What ADK for Python records as the id and the result of a tool that threw. */
  static final String NOT_SPECIFIED = "<not specified>";

  private static final String REQUEST = "gcp.vertex.agent.llm_request";
  private static final String RESPONSE = "gcp.vertex.agent.llm_response";
  private static final String RESULT = "gcp.vertex.agent.tool_response";

  /** The scope counts too, since the span of a tool that threw has no attributes at all. */
  static @Nullable Dialect recognise(SpanFields span) {
    return span.has(KeyFamily.GOOGLE_ADK)
            || span.span().origin().scopeName().equals("gcp.vertex.agent")
        ? new GoogleAdk(span)
        : null;
  }

  @Override
  public @Nullable Activity activity() {
    String name = fields.name();
    if (name.startsWith("execute_tool (merged")
        || "(merged tools)".equals(fields.nameOrId("gen_ai.tool.name"))) {
      return Activity.CHORE; // The merged span only repeats the parallel tool calls beside it.
    }
    if (name.startsWith(GenAiAttributes.TOOL_SPAN)) {
      return Activity.TOOL;
    }
    return name.equals("call_llm") ? Activity.MODEL : null;
  }

  @Override
  public @Nullable String name(Activity activity) {
    return activity == Activity.TOOL ? GenAiAttributes.toolName(fields) : null;
  }

  @Override
  public @Nullable JsonNode input(Activity activity) {
    return fields.json(activity == Activity.TOOL ? "gcp.vertex.agent.tool_call_args" : REQUEST);
  }

  @Override
  public @Nullable JsonNode output(Activity activity) {
    JsonNode output = fields.json(activity == Activity.TOOL ? RESULT : RESPONSE);
    return output != null && output.path("result").stringValue("").equals(NOT_SPECIFIED)
        ? null
        : output;
  }

  @Override
  public List<Utterance> inputMessages(Activity activity) {
    return UtteranceReader.messages(
            fields, REQUEST, fields.object(REQUEST).path("contents"), Role.USER)
        .stream()
        .filter(message -> !isAnotherAgents(message))
        .toList();
  }

  @Override
  public List<Utterance> outputMessages(Activity activity) {
    return UtteranceReader.messages(
        fields, RESPONSE, fields.object(RESPONSE).path("content"), Role.ASSISTANT);
  }

  @Override
  public @Nullable Long tokens(TokenKind kind) {
    return switch (kind) {
      case CACHED -> usage("cachedContentTokenCount", "cached_content_token_count");
      case REASONING -> thoughts();
      case OUTPUT -> outputWithThoughts();
      case INPUT, CACHE_WRITE -> null;
    };
  }

  /** Gemini counts thoughts apart from the answer, and ADK's own attribute may leave them out. */
  private @Nullable Long outputWithThoughts() {
    Long answer = usage("candidatesTokenCount", "candidates_token_count");
    Long prompt = usage("promptTokenCount", "prompt_token_count");
    Long total = usage("totalTokenCount", "total_token_count");
    Long thoughts = thoughts();
    if (answer == null || prompt == null || total == null || thoughts == null) {
      return null;
    }
    return prompt + answer + thoughts <= total ? answer + thoughts : answer;
  }

  private @Nullable Long thoughts() {
    return usage("thoughtsTokenCount", "thoughts_token_count");
  }

  @Override
  public boolean isPaused() {
    return ToolOutputs.asksForApproval(fields.at(RESULT));
  }

  private @Nullable Long usage(String javaScript, String python) {
    return UsageValues.countIn(
        fields, RESPONSE, "/usageMetadata/" + javaScript, "/usage_metadata/" + python);
  }

  /** After a transfer, what other agents did is retold under the user's role. */
  private static boolean isAnotherAgents(Utterance message) {
    return message.role() == Role.USER
        && message.pieces().size() > 1
        && message.pieces().get(0) instanceof Piece.Words words
        && words.text().startsWith("For context:");
  }
}
