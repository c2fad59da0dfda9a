package dev.turnbook.query.model;

import static java.nio.charset.StandardCharsets.UTF_8;

/** The JSON of an import, kept as sent. */
public enum Document {
  MESSAGES("[]"),
  METADATA("{}");

  private final String empty;

  Document(String empty) {
    this.empty = empty;
  }

  /** What stands in its place once it has expired. */
  public byte[] empty() {
    return empty.getBytes(UTF_8);
  }
}
