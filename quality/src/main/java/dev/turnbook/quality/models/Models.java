package dev.turnbook.quality.models;

import static java.util.Objects.requireNonNull;

import dev.turnbook.command.provider.integration.Integration;
import dev.turnbook.command.provider.integration.Integrations;
import dev.turnbook.command.provider.integration.Provider;
import dev.turnbook.command.provider.integration.ProviderClient;
import dev.turnbook.command.provider.integration.ProviderFailure;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Json;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Calls models, once for each request. Whoever asks decides about another try. */
@Component
public record Models(Integrations integrations, ProviderClient client) {
  public static final Duration TIMEOUT = Duration.ofSeconds(90);
  private static final Duration LISTING_TIMEOUT = Duration.ofSeconds(15);
  private static final int MAX_ANSWER_MIB = 4;
  private static final Map<Provider, ModelApi> APIS =
      Map.of(Provider.OPENAI, new OpenAiApi(), Provider.ANTHROPIC, new AnthropicApi());

  /** The workspace's connections to models, oldest first. */
  public List<Integration> connections(String workspace) {
    return integrations.of(workspace).stream()
        .filter(each -> APIS.containsKey(each.type()))
        .toList();
  }

  /** Refuses an id that is no connection to a model. */
  public Integration require(String workspace, String id) {
    return find(workspace, id)
        .orElseThrow(
            () ->
                Refusal.invalid(
                    "integration must be the id of an openai or anthropic integration, not "
                        + Refusal.quote(id)));
  }

  public ModelReply ask(String workspace, String integration, ModelRequest request)
      throws ModelFailure, InterruptedException {
    return ask(workspace, integration, request, TIMEOUT);
  }

  public ModelReply ask(
      String workspace, String integration, ModelRequest request, Duration timeout)
      throws ModelFailure, InterruptedException {
    Integration connection =
        find(workspace, integration)
            .orElseThrow(() -> setUp("The connection to the model was deleted"));
    ModelApi api = api(connection);
    String baseUrl = requireNonNull(connection.baseUrl());
    String url = api.chatUrl(baseUrl);
    ObjectNode body = api.body(request, baseUrl);
    ProviderClient.Answer answer = send(connection, url, body, timeout);
    Optional<ObjectNode> corrected = api.corrected(body, answer.body().path("error"));
    if (corrected.isPresent()) {
      answer = send(connection, url, corrected.get(), timeout);
    }
    Optional<ProviderError> error = ProviderError.in(answer);
    if (error.isPresent()) {
      ModelFailure failure = error.get().failure();
      throw error.get().blamesConnection() ? noted(connection, failure) : failure;
    }
    ModelReply reply = api.read(answer.body());
    integrations.noteSuccess(connection);
    return reply;
  }

  /** How many models the provider lists. This sends nothing but the key. */
  int countModels(Integration connection) throws ModelFailure, InterruptedException {
    String url = api(connection).modelsUrl(requireNonNull(connection.baseUrl()));
    ProviderClient.Answer answer = send(connection, url, null, LISTING_TIMEOUT);
    Optional<ProviderError> error = ProviderError.in(answer);
    if (error.isPresent() && error.get().status() != 404) {
      throw error.get().failure();
    }
    JsonNode list = answer.body().isArray() ? answer.body() : answer.body().path("data");
    // Ollama without a model gives null for the list.
    if (!list.isArray() && !list.isNull()) {
      throw setUp("The provider has no list of models at this address. Check baseUrl and type.");
    }
    return list.size();
  }

  private ProviderClient.Answer send(
      Integration connection, String url, @Nullable ObjectNode body, Duration timeout)
      throws ModelFailure, InterruptedException {
    HttpRequest.Builder request;
    try {
      request = client.request(connection, url);
    } catch (ProviderFailure hostNotAllowed) {
      throw noted(connection, setUp(hostNotAllowed.detail()));
    }
    api(connection)
        .headers(requireNonNull(connection.credentials().apiKey()))
        .forEach(request::header);
    if (body != null) {
      request
          .header("Content-Type", "application/json")
          .POST(HttpRequest.BodyPublishers.ofByteArray(Json.OWN.writeValueAsBytes(body)));
    }
    try {
      return client.exchange(request.build(), timeout, MAX_ANSWER_MIB);
    } catch (ProviderFailure e) {
      // The only failure here that has a status is an answer that is too large.
      ModelFailure.Kind kind =
          e.status() == 0 ? ModelFailure.Kind.PASSING : ModelFailure.Kind.BAD_ANSWER;
      throw noted(
          connection,
          new ModelFailure(kind, e.detail(), e.isUnsent() ? ModelReply.Tokens.NONE : null, null));
    }
  }

  private ModelFailure noted(Integration connection, ModelFailure failure) {
    integrations.noteFailure(connection, failure.detail());
    return failure;
  }

  private Optional<Integration> find(String workspace, String id) {
    return connections(workspace).stream().filter(each -> each.id().equals(id)).findAny();
  }

  private static ModelApi api(Integration connection) {
    return requireNonNull(APIS.get(connection.type()));
  }

  private static ModelFailure setUp(String detail) {
    return new ModelFailure(ModelFailure.Kind.SET_UP, detail, ModelReply.Tokens.NONE, null);
  }
}
