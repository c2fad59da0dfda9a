package dev.turnbook.quality.models;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One provider's form of a request and of its answer. */
interface ModelApi {
  String chatUrl(String baseUrl);

  String modelsUrl(String baseUrl);

  Map<String, String> headers(String apiKey);

  ObjectNode body(ModelRequest request, String baseUrl);

  /** The body in another form, if the provider's error asks for that. */
  default Optional<ObjectNode> corrected(ObjectNode body, JsonNode error) {
    return Optional.empty();
  }

  ModelReply read(JsonNode answer) throws ModelFailure;

  /** The words of a list of parts, without the model's reasoning. */
  static String textOf(JsonNode parts) {
    return parts
        .valueStream()
        .filter(part -> part.path("type").stringValue("").equals("text"))
        .map(part -> part.path("text").stringValue(""))
        .collect(Collectors.joining());
  }

  static ModelFailure refused(ModelReply.Tokens tokens) {
    return new ModelFailure(ModelFailure.Kind.REFUSED, "The model refused to answer", tokens, null);
  }

  static ModelFailure cutOff(ModelReply reply) {
    return reply.unusable("was cut off at the limit of output tokens");
  }

  static ModelFailure ofAnotherApi() {
    return new ModelFailure(
        ModelFailure.Kind.SET_UP,
        "The provider's answer is not a model's reply. Check baseUrl and type.",
        null,
        null);
  }
}
