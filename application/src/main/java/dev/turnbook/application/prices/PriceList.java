package dev.turnbook.application.prices;

import com.google.common.base.CharMatcher;
import dev.turnbook.shared.failure.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A list in the format of pydantic/genai-prices, and the way to a model's entry in it. */
record PriceList(List<Provider> providers) {
  static final PriceList EMPTY = new PriceList(List.of());

  /** Ends a provider's name, as in {@code openai/gpt-4o} or {@code openai:gpt-4o}. */
  private static final CharMatcher PREFIX_END = CharMatcher.anyOf("/:");

  /** Gemini's API puts this before its models' names. */
  private static final String RESOURCE_PREFIX = "models/";

  record Model(Predicate<String> names, ModelPrice price) {}

  /**
   * One seller of models.
   *
   * @param aliases matches the provider's other names
   * @param ownModels matches the names of models that are taken to be bought from this provider
   * @param fallbacks the ids of providers whose models it also sells
   */
  record Provider(
      String id,
      Predicate<String> aliases,
      Predicate<String> ownModels,
      List<String> fallbacks,
      List<Model> models) {
    Optional<ModelPrice> find(String name) {
      return models.stream().filter(model -> model.names.test(name)).findFirst().map(Model::price);
    }
  }

  /** Refuses a list with any fault, and names the place. */
  static PriceList read(JsonNode list) {
    if (!list.isArray() || list.isEmpty()) {
      throw Refusal.invalid(
          "A price list must be a JSON array of providers, each with an id and models, as pydantic/genai-prices publishes it");
    }
    MatchReader clauses = new MatchReader();
    return new PriceList(
        new JsonField("", list).items().stream().map(item -> provider(item, clauses)).toList());
  }

  int modelCount() {
    return providers.stream().mapToInt(provider -> provider.models.size()).sum();
  }

  /** {@code name} is in lower case. */
  Optional<ModelPrice> find(String name) {
    String bare =
        name.startsWith(RESOURCE_PREFIX) ? name.substring(RESOURCE_PREFIX.length()) : name;
    return atNamedProvider(bare)
        .or(() -> first(each -> each.ownModels.test(bare)).flatMap(maker -> at(maker, bare)))
        .or(() -> atOnlyProvider(bare));
  }

  private Optional<ModelPrice> atNamedProvider(String name) {
    int end = PREFIX_END.indexIn(name);
    if (end < 0) {
      return Optional.empty();
    }
    String prefix = name.substring(0, end);
    return withId(prefix)
        .or(() -> first(provider -> provider.aliases.test(prefix)))
        .flatMap(provider -> at(provider, name.substring(end + 1)));
  }

  /** Where several providers sell a model, nothing tells whose price was paid. */
  private Optional<ModelPrice> atOnlyProvider(String name) {
    List<ModelPrice> offers =
        providers.stream().flatMap(provider -> provider.find(name).stream()).limit(2).toList();
    return offers.size() == 1 ? Optional.of(offers.get(0)) : Optional.empty();
  }

  private Optional<ModelPrice> at(Provider provider, String name) {
    return Stream.concat(
            Stream.of(provider), provider.fallbacks.stream().flatMap(id -> withId(id).stream()))
        .flatMap(seller -> seller.find(name).stream())
        .findFirst();
  }

  private Optional<Provider> withId(String id) {
    return first(provider -> provider.id.equalsIgnoreCase(id));
  }

  private Optional<Provider> first(Predicate<Provider> wanted) {
    return providers.stream().filter(wanted).findFirst();
  }

  private static Provider provider(JsonField item, MatchReader clauses) {
    String id = item.get("id").text();
    JsonField provider = new JsonField(Refusal.quote(id), item.value());
    JsonField fallbacks = provider.get("fallback_model_providers");
    return new Provider(
        id,
        clauses.readOptional(provider.get("provider_match")),
        clauses.readOptional(provider.get("model_match")),
        fallbacks.isPresent()
            ? fallbacks.items().stream().map(JsonField::text).distinct().toList()
            : List.of(),
        provider.get("models").items().stream().map(model -> model(id, model, clauses)).toList());
  }

  private static Model model(String provider, JsonField item, MatchReader clauses) {
    String name = provider + '/' + item.get("id").text();
    JsonField model = new JsonField(Refusal.quote(name), item.value());
    return new Model(
        clauses.read(model.get("match")),
        ModelPriceReader.SKIPPING_OTHER_UNITS.read(name, model.get("prices")));
  }
}
