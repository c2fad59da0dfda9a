package dev.turnbook.webapp.overview;

import dev.turnbook.webapp.page.Formats;
import org.jspecify.annotations.Nullable;

/**
 * One figure, as a tile or a table's cell shows it.
 *
 * @param link to the chats behind it; absent where there are none
 * @param note a line under the value, which may be empty
 */
public record Reading(String name, String value, @Nullable String link, String note) {

  static Reading none(String name, String note) {
    return new Reading(name, "–", null, note);
  }

  static Reading count(String name, long count, String link, String note) {
    return new Reading(name, Formats.number(count), count == 0 ? null : link, note);
  }
}
