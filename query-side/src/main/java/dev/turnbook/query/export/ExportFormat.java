package dev.turnbook.query.export;

import dev.turnbook.shared.failure.Refusal;
import java.util.Arrays;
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
    return Arrays.stream(values())
        .filter(format -> format.label().equalsIgnoreCase(text))
        .findFirst()
        .orElseThrow(
            () ->
                Refusal.invalid(
                    "format must be ndjson, csv or parquet, not " + Refusal.quote(text)));
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String mediaType() {
    return mediaType;
  }
}
