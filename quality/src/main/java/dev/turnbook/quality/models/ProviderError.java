package dev.turnbook.quality.models;

import com.google.common.base.Ascii;
import dev.turnbook.command.provider.integration.ProviderClient;
import dev.turnbook.command.provider.integration.ProviderFailure;
import dev.turnbook.quality.models.ModelFailure.Kind;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * An error in a provider's answer. Its body may repeat a chat's words or the key, so it only
 * chooses among Turnbook's own words.
 *
 * @param status the HTTP status; for an error inside a 200 the one that it names, or else 200
 */
record ProviderError(int status, JsonNode error, @Nullable ProviderFailure refusal) {
  private static final int MESSAGE_START = 200;

  /**
   * A cause that providers name.
   *
   * @param ofConnection false where the connection is sound, and other requests may work
   * @param names the error's type or code
   * @param message how the message begins, where a provider has no code for the cause
   */
  private record Cause(
      Kind kind, boolean ofConnection, String words, Set<String> names, String message) {}

  private static final Cause NO_CREDIT =
      new Cause(
          Kind.SET_UP,
          true,
          "the account has no credit left",
          Set.of("insufficient_quota", "billing_error", "billing_hard_limit_reached", "402"),
          "Your credit balance is too low");

  private static final Cause FILTERED =
      new Cause(
          Kind.REFUSED,
          false,
          "its content filter refuses the request",
          Set.of("content_filter", "content_policy_violation", "invalid_prompt"),
          "");

  private static final List<Cause> CAUSES =
      List.of(
          NO_CREDIT,
          FILTERED,
          new Cause(
              Kind.REFUSED,
              false,
              "the request is too long for the model's context",
              Set.of("context_length_exceeded", "exceed_context_size_error", "request_too_large"),
              "prompt is too long|This (model|endpoint)'s maximum context length"),
          new Cause(
              Kind.SET_UP,
              false,
              "it has no model of this name for this key",
              Set.of("model_not_found", "DeploymentNotFound"),
              "model: \\S+$|(The )?model \\S+ (does not exist|not found)|\\S+ is not a valid model"),
          new Cause(
              Kind.SET_UP,
              false,
              "the model does not support tools or structured output as they are asked for",
              Set.of("unsupported_parameter"),
              "\\S+ does not support (tools|output)|Invalid parameter: 'response_format'|\"auto\" tool choice requires"),
          new Cause(
              Kind.SET_UP,
              true,
              "it refuses the credentials",
              Set.of("invalid_api_key", "authentication_error"),
              ""),
          new Cause(Kind.PASSING, true, "it is overloaded", Set.of("overloaded_error"), ""),
          new Cause(
              Kind.PASSING,
              true,
              "its rate limit is reached",
              Set.of("rate_limit_error", "rate_limit_exceeded", "429"),
              ""),
          new Cause(
              Kind.SET_UP,
              true,
              "it knows no such model or address. Check the model's name and baseUrl.",
              Set.of("404"),
              ""));

  /** OpenRouter, for one, answers 200 and puts the error in the body or in its choice. */
  static Optional<ProviderError> in(ProviderClient.Answer answer) {
    JsonNode body = answer.body();
    JsonNode error = body.hasNonNull("error") ? body.get("error") : body.at("/choices/0/error");
    ProviderFailure refusal = answer.refusal();
    if (refusal != null) {
      // Older versions of vLLM put the error's fields in the body itself.
      return Optional.of(
          new ProviderError(refusal.status(), error.isMissingNode() ? body : error, refusal));
    }
    if (!error.isObject() && error.stringValue("").isEmpty()) {
      return Optional.empty();
    }
    int named = error.path("code").intValue(0);
    return Optional.of(new ProviderError(named >= 400 && named < 600 ? named : 200, error, null));
  }

  ModelFailure failure() {
    String answered =
        status == 200 ? "The provider reported an error" : "The provider answered " + status;
    return new ModelFailure(
        cause().map(Cause::kind).orElseGet(this::kindOfStatus),
        cause()
            .map(cause -> answered + ": " + cause.words)
            .orElse(refusal == null ? answered : refusal.detail()),
        // A call that failed after its 200 may have been billed.
        refusal == null ? null : ModelReply.Tokens.NONE,
        refusal == null ? null : refusal.retryAfter().orElse(null));
  }

  boolean blamesConnection() {
    return cause().map(Cause::ofConnection).orElse(kindOfStatus() != Kind.REFUSED);
  }

  private Optional<Cause> cause() {
    // OpenRouter's moderation answers 403, as a wrong key would.
    if (error.path("metadata").has("flagged_input")) {
      return Optional.of(FILTERED);
    }
    List<String> names =
        List.of(
            error.path("type").stringValue(""),
            error.path("code").stringValue(""),
            Integer.toString(status));
    String message =
        Ascii.truncate(error.path("message").stringValue(error.stringValue("")), MESSAGE_START, "");
    return CAUSES.stream()
        .filter(
            cause ->
                names.stream().anyMatch(cause.names::contains)
                    || (!cause.message.isEmpty()
                        && Pattern.compile(cause.message).matcher(message).lookingAt()))
        .findFirst();
  }

  private Kind kindOfStatus() {
    return switch (status) {
      case 200, 408, 409 -> Kind.PASSING;
      case 400, 413, 422 -> Kind.REFUSED;
      default -> status >= 500 ? Kind.PASSING : Kind.SET_UP;
    };
  }
}
