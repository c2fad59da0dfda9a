package dev.turnbook.query.projection;

import dev.turnbook.query.model.RowJson;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.query.model.ChatEditor;
import dev.turnbook.query.model.ChatRows;
import dev.turnbook.query.model.ChatScores;
import dev.turnbook.query.model.Document;
import dev.turnbook.query.model.Head;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.payload.ContentReader;
import dev.turnbook.shared.payload.PayloadRef;
import dev.turnbook.shared.score.Score;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows one chat's scores through a run of events. */
final class ScoreUpdates {
  private final List<Long> newPayloads = new ArrayList<>();
  private final ChatScores scores;
  private boolean changed;

  ScoreUpdates(@Nullable Head before, ChatRows rows) {
    this.scores = ChatScores.of(before, rows);
  }

  void post(PayloadRef score) {
    newPayloads.add(score.id());
  }

  void redact(List<Long> payloads) {
    Set<Long> deleted = new HashSet<>(payloads);
    newPayloads.removeAll(deleted);
    changed |= scores.posted().removeIf(posted -> deleted.contains(posted.payload()));
  }

  void replaceOfTrace(String traceId, List<Score> now) {
    List<Score> old =
        now.isEmpty() ? scores.traced().remove(traceId) : scores.traced().put(traceId, now);
    changed |= !now.equals(requireNonNullElse(old, List.<Score>of()));
  }

  /** Returns the scores in force. */
  List<Score> save(String conversation, ChatEditor rows, ContentReader content) {
    for (long payload : newPayloads) {
      Score score = Json.OWN.readValue(content.payload(payload), Score.class);
      scores.posted().removeIf(earlier -> earlier.score().subject().equals(score.subject()));
      scores.posted().add(new ChatScores.Posted(payload, score));
    }
    if (changed || !newPayloads.isEmpty()) {
      rows.saveDocument(conversation, Document.SCORES, RowJson.write(scores));
    }
    return scores.all();
  }
}
