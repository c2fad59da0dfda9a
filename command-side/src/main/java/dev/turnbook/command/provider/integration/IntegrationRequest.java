package dev.turnbook.command.provider.integration;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.command.http.outbound.OutboundHosts;
import dev.turnbook.shared.failure.Refusal;
import java.net.URI;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A checked request for a new integration. */
public record IntegrationRequest(
    Provider type, String name, @Nullable String baseUrl, Credentials credentials) {
  public static final List<String> FIELDS =
      List.of(
          "type",
          "name",
          "baseUrl",
          "publicKey",
          "secretKey",
          "apiKey",
          "tenantId",
          "webhookSecret");

  private static final int MAX_NAME_LENGTH = 100;
  private static final List<String> MODEL_ROUTES = List.of("/chat/completions", "/v1/messages");

  /** What can travel in a header. */
  private static final Pattern SECRET = Pattern.compile("[ -~]{1,1000}");

  /** {@code fields} gives the text of a field, or null where it is left out. */
  public static IntegrationRequest of(
      Function<String, @Nullable String> fields, OutboundHosts hosts) {
    Function<String, @Nullable String> given =
        field -> {
          String text = fields.apply(field);
          return text == null || text.isBlank() ? null : text.strip();
        };
    Provider type = Provider.named(requireNonNullElse(given.apply("type"), ""));
    Function<String, @Nullable String> secret = field -> secret(type, field, given.apply(field));
    String name = requireNonNullElse(given.apply("name"), type.label());
    if (name.length() > MAX_NAME_LENGTH || name.chars().anyMatch(Character::isISOControl)) {
      throw Refusal.invalid(
          "name must be one line of at most %d characters".formatted(MAX_NAME_LENGTH));
    }
    return new IntegrationRequest(
        type,
        name,
        baseUrl(type, given.apply("baseUrl"), hosts),
        new Credentials(
            secret.apply("publicKey"),
            secret.apply("secretKey"),
            secret.apply("apiKey"),
            secret.apply("tenantId"),
            secret.apply("webhookSecret")));
  }

  private static @Nullable String secret(Provider type, String field, @Nullable String value) {
    boolean required = type.requiredFields().contains(field);
    if (value == null) {
      if (required) {
        throw Refusal.invalid("%s is missing; %s needs it".formatted(field, type.label()));
      }
      return null;
    }
    if (!required && !type.optionalFields().contains(field)) {
      throw Refusal.invalid("%s takes no %s".formatted(type.label(), field));
    }
    if (!SECRET.matcher(value).matches()) {
      throw Refusal.invalid(field + " must be at most 1000 printable ASCII characters");
    }
    return value;
  }

  private static @Nullable String baseUrl(
      Provider type, @Nullable String url, OutboundHosts hosts) {
    if (type.hosts().isEmpty()) {
      if (url != null) {
        throw Refusal.invalid(type.label() + " takes no baseUrl");
      }
      return null;
    }
    if (url == null) {
      return type.defaultBaseUrl();
    }
    URI allowed = hosts.require("baseUrl", url, type.hosts());
    if (allowed.getRawQuery() != null) {
      throw Refusal.invalid("baseUrl must have no query");
    }
    String base = allowed.toASCIIString().replaceAll("/+$", "");
    for (String route : type.isModel() ? MODEL_ROUTES : List.<String>of()) {
      if (base.endsWith(route)) {
        throw Refusal.invalid("baseUrl must end before " + route);
      }
    }
    return base;
  }
}
