package dev.turnbook.reader.dialect;

/** What a token count counts. Input includes the cached tokens, and output the reasoning. */
public enum TokenKind {
  INPUT,
  OUTPUT,
  CACHED,
  REASONING
}
