package dev.turnbook.query.model;

import dev.turnbook.reader.turn.Turn;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.payload.Compression;
import java.util.List;
import java.util.Optional;

/** What can be read of one chat. */
public interface ChatRows {
  Optional<Head> head(String conversation);

  Optional<TraceRow> trace(String conversation, String traceId);

  /** In no particular order. */
  List<TraceRow> traces(String conversation);

  /** The turns of every trace, by trace id and then as they were saved. */
  List<Turn> turns(String conversation);

  Optional<byte[]> document(String conversation, Document kind);

  /** Reads a turn as it is stored. */
  static Turn turn(byte[] stored) {
    return Json.ROWS.readValue(Compression.unpack(stored), Turn.class);
  }
}
