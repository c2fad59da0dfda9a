package dev.turnbook.query.paging;

import dev.turnbook.query.parameters.RawParameters;
import org.jspecify.annotations.Nullable;

/**
 * Which page of a list is wanted.
 *
 * @param cursor the {@link Page#nextCursor} of the page before; null for the first page
 */
public record PageRequest(int limit, @Nullable String cursor) {

  public static final PageRequest FIRST = new PageRequest(50, null);

  private static final int MAX_LIMIT = 1000;

  public static PageRequest parse(RawParameters raw) {
    return parse(
        raw,
        raw.integer("limit", "\\d{1,4}", 1, MAX_LIMIT, "from 1 to " + MAX_LIMIT)
            .orElse(FIRST.limit));
  }

  /** Reads only the cursor, for a caller that chooses the limit itself. */
  public static PageRequest parse(RawParameters raw, int limit) {
    return new PageRequest(limit, raw.text("cursor").orElse(null));
  }
}
