package dev.turnbook.shared.identity;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.shared.failure.Refusal;

/** The rule for the ids that senders give to chats and tests. */
public final class ExternalIds {
  /** In Unicode code points. */
  public static final int MAX_LENGTH = 512;

  private ExternalIds() {}

  public static boolean isTooLong(String id) {
    return id.length() > MAX_LENGTH && id.codePointCount(0, id.length()) > MAX_LENGTH;
  }

  /** Returns the id if it is valid. Otherwise throws a refusal that names the field. */
  public static String require(String field, String id) {
    if (id.isBlank()) {
      throw Refusal.invalid(field + " must not be empty");
    }
    if (isTooLong(id)) {
      throw Refusal.invalid("%s is longer than %d characters".formatted(field, MAX_LENGTH));
    }
    if (!UTF_8.newEncoder().canEncode(id)) {
      throw Refusal.invalid(field + " holds half of a surrogate pair");
    }
    return id;
  }
}
