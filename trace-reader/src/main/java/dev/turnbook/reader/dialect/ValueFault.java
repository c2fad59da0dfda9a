package dev.turnbook.reader.dialect;

import java.util.Optional;

/** Why an attribute could not be read. A turn's flag is the fault's words and then the key. */
public enum ValueFault {
  BROKEN_JSON("Cut or invalid JSON in "),
  UNREADABLE("Unreadable value in "),
  TOO_LARGE("The trace is too large to read all of ");

  private final String words;

  ValueFault(String words) {
    this.words = words;
  }

  String flag(String key) {
    return words + key;
  }

  /** The attribute's key in a flag for this fault. Empty for any other flag. */
  public Optional<String> keyIn(String flag) {
    return flag.startsWith(words) ? Optional.of(flag.substring(words.length())) : Optional.empty();
  }
}
