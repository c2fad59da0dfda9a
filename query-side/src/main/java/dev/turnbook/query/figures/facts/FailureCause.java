package dev.turnbook.query.figures.facts;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.payload.Sha256;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * What the failures of a group share, or the signals of an issue.
 *
 * @param kind a kind of step, {@code turn}, {@code judge}, or a kind of signal
 * @param pattern the error without its variable parts; absent in the total of a kind and name
 */
public record FailureCause(String kind, String name, @Nullable String pattern) {
  public static final String ID_FORM = "[0-9a-f]{16}";

  public static final String TURN = "turn";
  public static final String JUDGE = "judge";

  public static FailureCause of(String kind, String name, String error) {
    return new FailureCause(kind, GroupKeys.of(name), ErrorPattern.of(error));
  }

  public static FailureCause ofKey(String key) {
    return Json.OWN.readValue(key, FailureCause.class);
  }

  /** The id that the API shows for the cause with this key. */
  public static String idOf(String key) {
    return HexFormat.of().formatHex(Sha256.of(key.getBytes(UTF_8)), 0, 8);
  }

  /** Its key in {@link Dimension#FAILURE} or {@link Dimension#FAILING_NAME}. */
  public String key() {
    return Json.OWN.writeValueAsString(this);
  }

  /** The id that the API shows. */
  public String id() {
    return idOf(key());
  }

  /** Its id as a number. */
  public long number() {
    return HexFormat.fromHexDigitsToLong(id());
  }

  /** Whether this cause, or the total of its kind and name, has the id. */
  public boolean hasId(String id) {
    return id().equals(id) || withAnyWording().id().equals(id);
  }

  /** Whether the other is this cause, or one wording of this total. */
  public boolean covers(FailureCause other) {
    return (pattern == null || pattern.equals(other.pattern))
        && name.equals(other.name)
        && kind.equals(other.kind);
  }

  public FailureCause withAnyWording() {
    return new FailureCause(kind, name, null);
  }
}
