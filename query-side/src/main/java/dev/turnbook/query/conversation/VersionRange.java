package dev.turnbook.query.conversation;

import dev.turnbook.query.parameters.RawParameters;
import java.util.Optional;

/** The two versions of a conversation that a diff compares. Version 0 precedes the first event. */
public record VersionRange(long from, long to) {

  private static final String A_VERSION = "a version, such as 3";

  /** {@code latest} stands in for a {@code to} that is left out. */
  public static VersionRange parse(RawParameters raw, long latest) {
    return new VersionRange(
        version(raw, "from").orElseThrow(() -> RawParameters.refusal("from", A_VERSION, null)),
        version(raw, "to").orElse(latest));
  }

  /** Reads one parameter that names a version. */
  public static Optional<Long> version(RawParameters raw, String name) {
    return raw.wholeNumber(name, A_VERSION);
  }
}
