package dev.turnbook.query.export;

import dev.turnbook.query.price.PricedUsage;
import dev.turnbook.reader.turn.Usage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The columns of tokens and cost, which several tables share. */
final class UsageColumns {
  private UsageColumns() {}

  static <R> List<Column<R>> of(Function<R, Usage> usage) {
    return List.of(
        Column.integer("input_tokens", row -> usage.apply(row).inputTokens()),
        Column.integer("output_tokens", row -> usage.apply(row).outputTokens()),
        Column.integer("cached_tokens", row -> usage.apply(row).cachedTokens()),
        Column.integer("reasoning_tokens", row -> usage.apply(row).reasoningTokens()),
        Column.decimal("cost", row -> usage.apply(row).cost()),
        Column.integer("cache_write_tokens", row -> usage.apply(row).cacheWriteTokens()));
  }

  static <R> List<Column<R>> priced(Function<R, PricedUsage> priced) {
    List<Column<R>> columns = new ArrayList<>(of(priced.andThen(PricedUsage::usage)));
    columns.add(Column.integer("unpriced_calls", row -> priced.apply(row).unpricedCalls()));
    return columns;
  }

  static <R> List<Column<R>> byModel(Function<R, List<ModelUsage>> models) {
    List<Column<R>> columns = new ArrayList<>(priced(models.andThen(ModelUsage::total)));
    columns.add(Column.json("usage_by_model", models::apply));
    return columns;
  }
}
