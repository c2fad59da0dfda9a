package dev.turnbook.reader.dialect;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.shape.PythonText;
import dev.turnbook.reader.shape.Utterance;
import dev.turnbook.shared.message.Role;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Haystack's own tracer. Values are keyed by socket, and a pipeline's by component first. */
final class Haystack implements Dialect {
  private final SpanFields fields;
  private final Activity activity;
  private final String inputKey;
  private final String outputKey;
  private final Map<String, JsonNode> values = new HashMap<>();

  private Haystack(SpanFields fields, Activity activity, String inputKey, String outputKey) {
    this.fields = fields;
    this.activity = activity;
    this.inputKey = inputKey;
    this.outputKey = outputKey;
  }

  static @Nullable Dialect recognise(SpanFields span) {
    if (!span.name().startsWith("haystack.")) {
      return null;
    }
    return switch (span.name()) {
      case "haystack.pipeline.run", "haystack.async_pipeline.run" ->
          new Haystack(
              span,
              Activity.OTHER,
              "haystack.pipeline.input_data",
              "haystack.pipeline.output_data");
      case "haystack.agent.run" -> under(span, "haystack.agent", Activity.AGENT);
      case "haystack.agent.step.llm" -> under(span, span.name(), Activity.MODEL);
      case "haystack.agent.step.tool" -> under(span, span.name(), Activity.TOOL);
      case "haystack.component.run" -> component(span);
      default -> null;
    };
  }

  /** Other components, such as builders and routers, say nothing of their own. */
  private static @Nullable Dialect component(SpanFields span) {
    String type = requireNonNullElse(span.nameOrId("haystack.component.type"), "");
    if (type.endsWith("Generator")) {
      return under(span, "haystack.component", Activity.MODEL);
    }
    if (type.endsWith("Retriever") || type.endsWith("WebSearch")) {
      return under(span, "haystack.component", Activity.RETRIEVAL);
    }
    return type.endsWith("Embedder") || type.endsWith("Ranker")
        ? under(span, "haystack.component", Activity.CHORE)
        : null;
  }

  private static Dialect under(SpanFields span, String prefix, Activity activity) {
    return new Haystack(span, activity, prefix + ".input", prefix + ".output");
  }

  @Override
  public Activity activity() {
    return activity;
  }

  @Override
  public @Nullable String name(Activity activity) {
    return fields.nameOrId("haystack.tool.name", "haystack.component.name");
  }

  @Override
  public @Nullable String model() {
    return meta().path("model").stringValue(null);
  }

  @Override
  public JsonNode input(Activity activity) {
    return activity == Activity.OTHER ? sockets(value(inputKey)) : value(inputKey);
  }

  @Override
  public JsonNode output(Activity activity) {
    JsonNode output = value(outputKey);
    if (activity == Activity.RETRIEVAL && output.has("documents")) {
      return output.path("documents");
    }
    return activity == Activity.OTHER ? sockets(output) : output;
  }

  @Override
  public @Nullable List<Utterance> inputMessages(Activity activity) {
    return UtteranceReader.fromValue(fields, inputKey, input(activity), Role.USER, activity);
  }

  @Override
  public @Nullable List<Utterance> outputMessages(Activity activity) {
    JsonNode output = output(activity);
    JsonNode answer = output.at("/answers/0");
    JsonNode said =
        Stream.of(answer.path("data"), answer.at("/init_parameters/data"), output.at("/replies/0"))
            .filter(each -> each.isString() || each.isObject())
            .findFirst()
            .orElse(output);
    return UtteranceReader.fromValue(fields, outputKey, said, Role.ASSISTANT, activity);
  }

  @Override
  public boolean isFreeForm() {
    return activity == Activity.OTHER;
  }

  @Override
  public @Nullable Long tokens(TokenKind kind) {
    return new ProviderUsage(fields, outputKey, meta().path("usage")).tokens(kind);
  }

  /**
   * The model's name and usage. A chat generator keeps them in each reply, and a text generator
   * beside its replies.
   */
  private JsonNode meta() {
    JsonNode output = activity == Activity.MODEL ? value(outputKey) : MissingNode.getInstance();
    JsonNode reply = output.at("/replies/0");
    return reply.isObject()
        ? reply.path(reply.has("_meta") ? "_meta" : "meta")
        : output.at("/meta/0");
  }

  /** Haystack records a value as printed Python if it holds anything that JSON cannot. */
  private JsonNode value(String key) {
    return values.computeIfAbsent(key, absent -> PythonText.decode(fields.at(key)));
  }

  /** The sockets of all components as one object. Of two with one name, the later counts. */
  private static JsonNode sockets(JsonNode components) {
    if (!components.isObject()) {
      return components;
    }
    ObjectNode sockets = JsonNodeFactory.instance.objectNode();
    for (Map.Entry<String, JsonNode> entry : components.properties()) {
      if (entry.getValue() instanceof ObjectNode component) {
        sockets.setAll(component);
      } else {
        sockets.set(entry.getKey(), entry.getValue());
      }
    }
    if (sockets.remove("template_variables") instanceof ObjectNode variables) {
      sockets.setAll(variables);
    }
    return sockets;
  }
}
