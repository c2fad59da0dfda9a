package dev.turnbook.application.prices;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.turnbook.query.price.Prices;
import dev.turnbook.reader.turn.Charge;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One state of a workspace's prices: its own first, then its list, then the built-in table. */
public final class PriceBook implements Prices {
  /** Senders choose models' names, so the names that are remembered are bounded in all. */
  private static final int MAX_REMEMBERED_CHARACTERS = 200_000;

  private static final int CHARACTERS_PER_ENTRY = 100;

  /** No model has a longer name, and trying every clause on one would be slow. */
  private static final int MAX_NAME_LENGTH = 500;

  /** Which of the three gives a model's price. */
  public enum Source {
    OWN,
    LIST,
    BUILT_IN
  }

  /** The entry that prices a model. */
  public record Origin(Source source, String entry) {}

  private record Found(Source source, ModelPrice price, boolean canPriceSums) {
    Found(Source source, ModelPrice price) {
      this(source, price, price.canPriceSums());
    }
  }

  private final List<OwnPrice> own;
  private final PriceList list;
  private final @Nullable Instant importedAt;
  private final LoadingCache<String, Optional<Found>> lookups =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(MAX_REMEMBERED_CHARACTERS)
          .weigher((String name, Optional<Found> found) -> CHARACTERS_PER_ENTRY + name.length())
          .build(this::search);

  PriceBook(List<OwnPrice> own, PriceList list, @Nullable Instant importedAt) {
    this.own = own;
    this.list = list;
    this.importedAt = importedAt;
  }

  @Override
  public Optional<BigDecimal> cost(Charge charge, Instant at) {
    return find(charge.model()).flatMap(found -> found.price.cost(charge, at));
  }

  @Override
  public boolean canPriceSumsOf(String model) {
    return find(model).map(Found::canPriceSums).orElse(true);
  }

  public Optional<Origin> originOf(@Nullable String model) {
    return find(model).map(found -> new Origin(found.source, found.price.name()));
  }

  public PriceSettings settings() {
    return new PriceSettings(
        new PriceSettings.BuiltIn(BuiltInPrices.AS_OF, BuiltInPrices.LIST.modelCount()),
        importedAt == null
            ? null
            : new PriceSettings.ImportedList(
                importedAt, list.providers().size(), list.modelCount()),
        own);
  }

  private Optional<Found> find(@Nullable String model) {
    return model == null || model.isEmpty() || model.length() > MAX_NAME_LENGTH
        ? Optional.empty()
        : lookups.get(model);
  }

  private Optional<Found> search(String model) {
    String name = model.strip();
    String lowerCase = name.toLowerCase(Locale.ROOT);
    return own.stream()
        .filter(price -> price.fit(name) >= 0)
        .max(Comparator.comparingInt(price -> price.fit(name)))
        .map(price -> new Found(Source.OWN, price.read()))
        .or(() -> list.find(lowerCase).map(price -> new Found(Source.LIST, price)))
        .or(
            () ->
                BuiltInPrices.LIST.find(lowerCase).map(price -> new Found(Source.BUILT_IN, price)));
  }
}
