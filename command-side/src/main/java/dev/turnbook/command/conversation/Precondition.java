package dev.turnbook.command.conversation;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.shared.failure.Refusal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What an import expects to find.
 *
 * @param mustExist whether the chat must be a conversation already
 * @param version the last version that the importer saw, if it cares
 */
public record Precondition(boolean mustExist, @Nullable Long version) {
  public static final Precondition NONE = new Precondition(false, null);

  /** What follows a hyphen stands for the prices, which play no part in an import. */
  private static final Pattern ETAG =
      Pattern.compile("(?:W/)?\"(\\d{1,18})(?:-\\w+)?\"|(\\d{1,18})");

  /** Reads an {@code If-Match} header. */
  public static Precondition ifMatch(@Nullable String header) {
    if (header == null) {
      return NONE;
    }
    if (header.equals("*")) {
      return new Precondition(true, null);
    }
    Matcher etag = ETAG.matcher(header);
    if (!etag.matches()) {
      throw Refusal.invalid("If-Match must be a version in quotes, such as \"3\", not " + header);
    }
    return new Precondition(false, Long.valueOf(requireNonNullElse(etag.group(1), etag.group(2))));
  }
}
