package dev.turnbook.query.export;

import dev.turnbook.query.parameters.Choices;
import java.util.Locale;

/** The file formats of an export. A label is also the file's extension. */
public enum ExportFormat {
  NDJSON("application/x-ndjson"),
  CSV("text/csv;charset=UTF-8"),
  PARQUET("application/vnd.apache.parquet");

  private final String mediaType;

  ExportFormat(String mediaType) {
    this.mediaType = mediaType;
  }

  public static ExportFormat parse(String text) {
    return Choices.parse("format", text, values());
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String mediaType() {
    return mediaType;
  }
}
