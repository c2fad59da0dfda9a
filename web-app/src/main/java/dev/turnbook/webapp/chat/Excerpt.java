package dev.turnbook.webapp.chat;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How much of long values and lists a page shows.
 *
 * @param link a page that has the rest, if there is one
 */
public record Excerpt(int chars, int items, @Nullable String link) {
  public static final Excerpt WHOLE = new Excerpt(Integer.MAX_VALUE, Integer.MAX_VALUE, null);

  private static final int LABEL_CHARS = 160;

  public static Excerpt preview(@Nullable String link) {
    return new Excerpt(4000, 30, link);
  }

  /** The excerpt for each of several values, which together get the room of a few. */
  public Excerpt among(int values) {
    return equals(WHOLE)
        ? this
        : new Excerpt(
            Math.min(chars, 4 * chars / Math.max(1, Math.min(values, 2 * items))), items, link);
  }

  public boolean cuts(String text) {
    return text.length() > chars;
  }

  public String of(String text) {
    return cut(text, chars);
  }

  public <T> List<T> of(List<T> all) {
    return all.subList(0, Math.min(items, all.size()));
  }

  /** Shortens a name or a one-line description. */
  public String label(String text) {
    return equals(WHOLE) ? text : cut(text, LABEL_CHARS);
  }

  private static String cut(String text, int chars) {
    if (text.length() <= chars) {
      return text;
    }
    return text.substring(0, Character.isLowSurrogate(text.charAt(chars)) ? chars - 1 : chars)
        + '…';
  }
}
