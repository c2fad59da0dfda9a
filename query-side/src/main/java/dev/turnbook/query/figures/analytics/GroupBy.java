package dev.turnbook.query.figures.analytics;

import dev.turnbook.query.parameters.RawParameters;

/**
 * What figures are grouped by.
 *
 * @param metadataPath empty unless the kind is {@code METADATA}
 */
public record GroupBy(Kind kind, String metadataPath) {

  public static final GroupBy DAY = new GroupBy(Kind.DAY, "");

  private static final String METADATA = "metadata.";

  /** Where a group's key comes from. */
  public enum Kind {
    DAY,
    MODEL,
    TOOL,
    AGENT_VERSION,
    FRAMEWORK,
    METADATA
  }

  static GroupBy parse(RawParameters raw) {
    String by = raw.text("by").orElse("day");
    if (by.startsWith(METADATA) && by.length() > METADATA.length()) {
      return new GroupBy(Kind.METADATA, by.substring(METADATA.length()));
    }
    Kind kind =
        switch (by) {
          case "day" -> Kind.DAY;
          case "model" -> Kind.MODEL;
          case "tool" -> Kind.TOOL;
          case "agentVersion" -> Kind.AGENT_VERSION;
          case "framework" -> Kind.FRAMEWORK;
          default ->
              throw RawParameters.refusal(
                  "by", "day, model, tool, agentVersion, framework or metadata.<key>", by);
        };
    return new GroupBy(kind, "");
  }
}
