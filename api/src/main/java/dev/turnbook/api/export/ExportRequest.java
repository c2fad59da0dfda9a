package dev.turnbook.api.export;

import dev.turnbook.query.conversation.ConversationFilter;
import dev.turnbook.query.export.ChangedSince;
import dev.turnbook.query.export.ExportTable;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.Refusal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Which conversations an export covers. It has at most one of a time and a cursor. */
record ExportRequest(
    ConversationFilter filter, @Nullable Instant asOf, @Nullable String changedSince) {
  static ExportRequest parse(ExportTable table, RawParameters raw) {
    Instant asOf = raw.time("asOf").orElse(null);
    String changedSince = raw.text(ChangedSince.PARAMETER).orElse(null);
    if (asOf != null && changedSince != null) {
      throw Refusal.invalid("changedSince gives today's rows, so it cannot be given with asOf");
    }
    if (table == ExportTable.CHANGES && changedSince == null) {
      throw Refusal.invalid("changedSince is needed for the table changes: start, or a cursor");
    }
    return new ExportRequest(ConversationFilter.parse(raw), asOf, changedSince);
  }
}
