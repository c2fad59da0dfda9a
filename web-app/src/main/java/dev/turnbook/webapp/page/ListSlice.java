package dev.turnbook.webapp.page;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One page of a list that is whole in memory. The query's {@code skip} says where it begins. */
public record ListSlice<T>(List<T> items, int skipped, int total, int size) {
  public static <T> ListSlice<T> of(List<T> all, PageQuery query, int size) {
    int skipped = (int) Math.min(all.size(), query.number("skip", 0));
    return new ListSlice<>(
        all.subList(skipped, Math.min(all.size(), skipped + size)), skipped, all.size(), size);
  }

  public @Nullable String previous() {
    return skipped == 0 ? null : Integer.toString(Math.max(0, skipped - size));
  }

  public @Nullable String next() {
    return skipped + size < total ? Integer.toString(skipped + size) : null;
  }
}
