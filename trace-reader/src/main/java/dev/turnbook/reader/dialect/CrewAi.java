package dev.turnbook.reader.dialect;

import dev.turnbook.reader.shape.AppValues;
import dev.turnbook.reader.shape.PythonText;
import dev.turnbook.reader.shape.Utterance;
import dev.turnbook.shared.message.Role;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/**
 * CrewAI, as OpenInference records it. The token totals in a crew's output are not read, since they
 * accumulate from one kickoff to the next.
 */
record CrewAi(SpanFields fields) implements Dialect {
  private static final String ARGUMENTS = " arguments=";

  static @Nullable Dialect recognise(SpanFields span) {
    return span.has(KeyFamily.OPEN_INFERENCE)
            && (span.has(KeyFamily.CREW_AI) || span.name().endsWith("._use"))
        ? new CrewAi(span)
        : null;
  }

  @Override
  public @Nullable Activity activity() {
    return fields.has("crew_tasks") ? Activity.AGENT : null;
  }

  /** A tool's arguments are in the Python description of its call. */
  @Override
  public @Nullable JsonNode input(Activity activity) {
    String calling = fields.at("input.value").path("calling").stringValue("");
    int at = calling.indexOf(ARGUMENTS);
    if (activity != Activity.TOOL || at < 0) {
      return null;
    }
    return PythonText.decode(StringNode.valueOf(calling.substring(at + ARGUMENTS.length())));
  }

  /** A question among the crew's inputs, else its first task. */
  @Override
  public List<Utterance> inputMessages(Activity activity) {
    JsonNode inputs = fields.at("crew_inputs");
    List<Utterance> asked = inputs.isObject() ? AppValues.read(inputs, Role.USER) : List.of();
    JsonNode task =
        fields.has("crew_tasks") ? fields.at("crew_tasks").path(0) : fields.at("output.value");
    return asked.isEmpty() ? AppValues.read(task.path("description"), Role.USER) : asked;
  }

  @Override
  public List<Utterance> outputMessages(Activity activity) {
    return AppValues.read(fields.at("output.value").path("raw"), Role.ASSISTANT);
  }
}
