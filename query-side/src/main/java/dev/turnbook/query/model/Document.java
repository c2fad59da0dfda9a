package dev.turnbook.query.model;

import static java.nio.charset.StandardCharsets.UTF_8;

/** A chat's JSON: that of an import, kept as sent, and its {@link ChatScores}. */
public enum Document {
  MESSAGES("[]"),
  METADATA("{}"),
  SCORES("{}");

  private final String empty;

  Document(String empty) {
    this.empty = empty;
  }

  /** What stands in its place once it has expired. */
  public byte[] empty() {
    return empty.getBytes(UTF_8);
  }
}
