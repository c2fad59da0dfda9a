package dev.turnbook.query.paging;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One page of a list. The cursor is null on the last. */
public record Page<T>(List<T> items, @Nullable String nextCursor) {}
