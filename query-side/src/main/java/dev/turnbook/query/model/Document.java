package dev.turnbook.query.model;

/** The JSON of an import, kept as sent. */
public enum Document {
  MESSAGES,
  METADATA
}
