package dev.turnbook.query.projection;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.query.readmodel.ChatDocument;
import dev.turnbook.query.readmodel.ChatScores;
import dev.turnbook.query.readmodel.DocumentRows;
import dev.turnbook.query.readmodel.RowJson;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.payload.PayloadRef;
import dev.turnbook.shared.payload.PayloadSource;
import dev.turnbook.shared.score.Score;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Follows one chat's scores through a run of events. */
final class ScoreUpdates {
  private final List<Long> newPayloads = new ArrayList<>();
  private final Map<String, List<Score>> traced;
  private final List<ChatScores.Posted> posted;
  private boolean changed;

  ScoreUpdates(ChatScores stored) {
    traced = new TreeMap<>(stored.traced());
    posted = new ArrayList<>(stored.posted());
  }

  void post(PayloadRef score) {
    newPayloads.add(score.id());
  }

  void redact(List<Long> payloads) {
    Set<Long> deleted = new HashSet<>(payloads);
    newPayloads.removeAll(deleted);
    changed |= posted.removeIf(earlier -> deleted.contains(earlier.payload()));
  }

  void replaceOfTrace(String traceId, List<Score> now) {
    List<Score> old = now.isEmpty() ? traced.remove(traceId) : traced.put(traceId, now);
    changed |= !now.equals(requireNonNullElse(old, List.<Score>of()));
  }

  boolean changed() {
    return changed;
  }

  /** Returns the scores in force. */
  List<Score> save(DocumentRows.Editor rows, String conversation, PayloadSource content) {
    for (long payload : newPayloads) {
      Score score = Json.OWN.readValue(content.payload(payload), Score.class);
      posted.removeIf(earlier -> earlier.score().subject().equals(score.subject()));
      posted.add(new ChatScores.Posted(payload, score));
      changed = true;
    }
    ChatScores scores = new ChatScores(traced, posted);
    if (changed) {
      rows.saveDocument(conversation, ChatDocument.SCORES, RowJson.write(scores));
    }
    return scores.all();
  }
}
