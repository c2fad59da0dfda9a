package dev.turnbook.quality.models;

import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One provider's form of a request and of its answer. */
interface ModelApi {
  /** What follows the connection's base URL. */
  String path();

  Map<String, String> headers(String apiKey);

  ObjectNode body(ModelRequest request);

  ModelReply read(JsonNode answer) throws ModelFailure;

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
