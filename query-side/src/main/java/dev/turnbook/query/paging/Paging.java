package dev.turnbook.query.paging;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.shared.failure.Refusal;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Answers a {@link PageRequest} for one list. A cursor fits only the list that gave it. */
public final class Paging {
  private final String prefix;
  private final int limit;
  private final @Nullable String after;

  public Paging(String list, PageRequest request) {
    this.prefix = list + ':';
    this.limit = request.limit();
    this.after = request.cursor() == null ? null : decode(request.cursor(), prefix);
  }

  public static Refusal badCursor() {
    return Refusal.invalid("cursor is not a nextCursor of this list");
  }

  /** The key of the last item of the page before. */
  public Optional<String> after() {
    return Optional.ofNullable(after);
  }

  /** That key, split into the groups of a pattern. A key of another form is refused. */
  public Optional<MatchResult> after(Pattern form) {
    if (after == null) {
      return Optional.empty();
    }
    Matcher groups = form.matcher(after);
    if (!groups.matches()) {
      throw badCursor();
    }
    return Optional.of(groups);
  }

  public int limit() {
    return limit;
  }

  /** One more than a page holds, which tells whether another follows. */
  public int rowsToFetch() {
    return limit + 1;
  }

  public <T> Page<T> page(List<T> fetched, Function<T, String> keyOf) {
    return page(fetched, keyOf, Function.identity(), () -> false);
  }

  /** Turns rows into items until the page has its limit, or is full by the caller's measure. */
  public <R, T> Page<T> page(
      List<R> fetched, Function<R, String> keyOf, Function<R, T> itemOf, BooleanSupplier full) {
    List<T> items = new ArrayList<>();
    while (items.size() < Math.min(limit, fetched.size()) && !full.getAsBoolean()) {
      items.add(itemOf.apply(fetched.get(items.size())));
    }
    if (items.size() == fetched.size()) {
      return new Page<>(items, null);
    }
    return new Page<>(items, cursor(keyOf.apply(fetched.get(items.size() - 1))));
  }

  /** The cursor of the page that follows a key. */
  public String cursor(String key) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString((prefix + key).getBytes(UTF_8));
  }

  private static String decode(String cursor, String prefix) {
    String key;
    try {
      key = new String(Base64.getUrlDecoder().decode(cursor), UTF_8);
    } catch (IllegalArgumentException e) {
      throw badCursor();
    }
    if (!key.startsWith(prefix)) {
      throw badCursor();
    }
    return key.substring(prefix.length());
  }
}
