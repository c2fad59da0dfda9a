package dev.turnbook.quality.models;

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
import org.springframework.stereotype.Component;
import static java.util.Objects.requireNonNull;
import tools.jackson.databind.JsonNode;

/** Calls models, once for each request. Whoever asks decides about another try. */
@Component
public record Models(Integrations integrations, ProviderClient client) {
  public static final Duration TIMEOUT = Duration.ofSeconds(90);
  private static final Map<Provider, ModelApi> APIS =
      Map.of(Provider.OPENAI, new OpenAiApi(), Provider.ANTHROPIC, new AnthropicApi());

  /** The workspace's connections to models, oldest first. */
  public List<Integration> connections(String workspace) {
    return integrations.of(workspace).stream().filter(each -> APIS.containsKey(each.type())).toList();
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
    Integration connection =
        find(workspace, integration)
            .orElseThrow(
                () ->
                    new ModelFailure(
                        ModelFailure.Kind.SET_UP,
                        "The connection to the model was deleted",
                        ModelReply.Tokens.NONE,
                        null));
    ModelApi api = requireNonNull(APIS.get(connection.type()));
    try {
      HttpRequest.Builder post =
          client
              .request(connection, connection.baseUrl() + api.path())
              .header("Content-Type", "application/json")
              .POST(HttpRequest.BodyPublishers.ofByteArray(Json.OWN.writeValueAsBytes(api.body(request))));
      api.headers(requireNonNull(connection.credentials().apiKey())).forEach(post::header);
      JsonNode answer = client.send(post.build(), TIMEOUT);
      integrations.noteSuccess(connection);
      return api.read(answer);
    } catch (ProviderFailure e) {
      integrations.noteFailure(connection, e.detail());
      throw new ModelFailure(
          kindOf(e.status()),
          e.detail(),
          e.status() == 0 ? null : ModelReply.Tokens.NONE,
          e.retryAfter().orElse(null));
    }
  }

  private Optional<Integration> find(String workspace, String id) {
    return connections(workspace).stream().filter(each -> each.id().equals(id)).findAny();
  }

  private static ModelFailure.Kind kindOf(int status) {
    return switch (status) {
      case 0, 408, 409, 429 -> ModelFailure.Kind.PASSING;
      case 400, 413, 422 -> ModelFailure.Kind.REFUSED;
      default -> status >= 500 ? ModelFailure.Kind.PASSING : ModelFailure.Kind.SET_UP;
    };
  }
}
