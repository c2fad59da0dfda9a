package dev.turnbook.api.mcp;

import dev.turnbook.quality.ask.ReadingTools;
import dev.turnbook.quality.models.ModelReply;
import dev.turnbook.quality.models.ModelRequest;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.json.Json;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.context.annotation.Lazy;
import org.springframework.stereotype.Component;
import tools.jackson.core.type.TypeReference;

/** Lends MCP's tools to questions, but for the one that fetches from connections. */
@Component
@Lazy
final class QuestionTools implements ReadingTools {
  private static final TypeReference<Map<String, Object>> ARGUMENTS = new TypeReference<>() {};

  private final Map<String, Tool> byName = new TreeMap<>();
  private final ToolRunner runner;

  QuestionTools(List<Toolset> toolsets, ToolRunner runner) {
    this.runner = runner;
    toolsets.stream()
        .flatMap(toolset -> toolset.tools().stream())
        .filter(tool -> tool.kind() != Tool.Kind.LOOKUP)
        .forEach(tool -> byName.put(tool.name(), tool));
  }

  @Override
  public List<ModelRequest.Tool> describe() {
    return byName.values().stream()
        .map(
            tool ->
                new ModelRequest.Tool(
                    tool.name(),
                    tool.description(),
                    Json.OWN.valueToTree(Parameter.schemaOf(tool.parameters()))))
        .toList();
  }

  @Override
  public String call(Caller caller, ModelReply.ToolCall call) {
    Tool tool = byName.get(call.name());
    if (tool == null) {
      return "Error: the tools are " + String.join(", ", byName.keySet());
    }
    if (!call.arguments().isObject()) {
      return "Error: the arguments must be a JSON object";
    }
    McpSchema.CallToolResult result =
        runner.run(
            ToolRunner.Door.ASK, caller, tool, Json.OWN.convertValue(call.arguments(), ARGUMENTS));
    String text = ((McpSchema.TextContent) result.content().get(0)).text();
    return Boolean.TRUE.equals(result.isError()) ? "Error: " + text : text;
  }
}
