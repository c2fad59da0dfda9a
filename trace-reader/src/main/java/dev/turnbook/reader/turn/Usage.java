package dev.turnbook.reader.turn;

/** Token counts. Zero stands for none reported. */
public record Usage(long inputTokens, long outputTokens) {
  public static final Usage NONE = new Usage(0, 0);

  public Usage plus(Usage other) {
    return new Usage(inputTokens + other.inputTokens, outputTokens + other.outputTokens);
  }

  public Usage minus(Usage other) {
    return new Usage(inputTokens - other.inputTokens, outputTokens - other.outputTokens);
  }
}
