package dev.turnbook.query.export;

import dev.turnbook.query.parameters.Choices;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The tables that can be exported. */
public enum ExportTable {
  CONVERSATIONS,
  MESSAGES,
  TURNS,
  STEPS,
  SIGNALS,
  BACKGROUND,
  SCORES,
  COMMENTS,
  EVENTS,
  /** One row for each issue, as it stands now. */
  ISSUES,
  /** The change feed. It alone names conversations that have gone. */
  CHANGES;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  public static ExportTable parse(@Nullable String text) {
    return Choices.parse("table", text, values());
  }
}
