package dev.turnbook.application.audit;

import static java.util.Comparator.comparing;

import com.google.common.collect.Maps;
import dev.turnbook.query.readmodel.ChatDocument;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ChatRows;
import dev.turnbook.query.readmodel.ChatScores;
import dev.turnbook.query.readmodel.ChatSignals;
import dev.turnbook.query.readmodel.HistoryRow;
import dev.turnbook.query.readmodel.RowJson;
import dev.turnbook.query.readmodel.TraceRow;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.payload.Sha256;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What rows show of a chat, as a hash for each part, so that two long chats are never both held.
 *
 * @param copied the parts that any release takes from the log as they are
 * @param read the parts that a release works out in its own way
 */
record ReadModelDigest(long version, Map<String, String> copied, Map<String, String> read) {

  static ReadModelDigest of(ChatHeader header, ChatRows rows, List<HistoryRow> history) {
    String id = header.id();
    List<TraceRow> traces = rows.traces(id).stream().sorted(comparing(TraceRow::traceId)).toList();
    ChatScores scores = ChatScores.of(header, rows);

    Map<String, String> copied = new LinkedHashMap<>();
    copied.put("identity", hash(id, header.workspace(), header.externalId(), header.source()));
    copied.put(
        "state", hash(header.version(), header.updatedAt(), header.erased(), header.periods()));
    copied.put("import", hash(header.transcript(), header.transcriptExpired()));
    copied.put("messages", Sha256.hex(rows.messages(id)));
    copied.put(
        "instructions",
        Sha256.hex(
            rows.document(id, ChatDocument.INSTRUCTIONS)
                .orElseGet(ChatDocument.INSTRUCTIONS::empty)));
    copied.put(
        "metadata",
        Sha256.hex(
            rows.document(id, ChatDocument.METADATA).orElseGet(ChatDocument.METADATA::empty)));
    copied.put("spans", hash(traces.stream().map(TraceRow::payloads).toList()));
    copied.put("posted scores", hash(scores.posted()));
    copied.put("comments", hash(scores.readComments(id, rows)));
    copied.put("history", hash(history.toArray()));

    Map<String, String> read = new LinkedHashMap<>();
    read.put("turns", hash(rows.turns(id).toArray()));
    read.put(
        "figures",
        hash(traces, header.sums(), header.turnSummary(), header.figures(), rows.facts(id)));
    read.put("labels", hash(header.labels(), new TreeSet<>(header.facets())));
    read.put("scores", hash(scores.traced()));
    read.put("signals", hash(header.signals(), ChatSignals.of(header, rows)));
    read.put("matching", hash(rows.pages(id, ChatDocument.LAYOUT, 0, Integer.MAX_VALUE)));
    return new ReadModelDigest(header.version(), copied, read);
  }

  /** The names of the parts that differ. */
  static List<String> differing(Map<String, String> one, Map<String, String> other) {
    return List.copyOf(Maps.difference(one, other).entriesDiffering().keySet());
  }

  /** The order of a map's keys plays no part. */
  private static String hash(@Nullable Object... values) {
    var digest = Sha256.start();
    for (Object value : values) {
      byte[] row = RowJson.write(Collections.singletonList(value));
      digest.update(Json.SORTED.writeValueAsBytes(Json.OWN.readTree(row)));
    }
    return HexFormat.of().formatHex(digest.digest());
  }
}
