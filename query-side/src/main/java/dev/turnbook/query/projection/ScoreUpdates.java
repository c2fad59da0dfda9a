package dev.turnbook.query.projection;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.turnbook.query.model.ChatEditor;
import dev.turnbook.query.model.ChatScores;
import dev.turnbook.query.model.Document;
import dev.turnbook.query.model.RowJson;
import dev.turnbook.query.model.ScoreFacets;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.payload.ContentReader;
import dev.turnbook.shared.payload.PayloadRef;
import dev.turnbook.shared.score.Score;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Follows one chat's scores through a run of events. It reads the last page of them, and the others
 * only when they may change.
 */
final class ScoreUpdates {
  private static final int TRACES_PER_PAGE = 32;

  /** So many traces stay on the last page, since late spans go to recent traces. */
  private static final int KEPT_TRACES = 8;

  private final List<Long> newPayloads = new ArrayList<>();
  private final List<ChatScores.Posted> posted = new ArrayList<>();
  private final ChatEditor rows;
  private final String conversation;
  private final SettledScores stored;
  private Map<String, List<Score>> traced = new LinkedHashMap<>();
  private SettledScores unread;
  private boolean changed;

  ScoreUpdates(ChatEditor rows, String conversation, boolean scored) {
    this.rows = rows;
    this.conversation = conversation;
    this.stored =
        scored
            ? rows.document(conversation, Document.SETTLED_SCORES)
                .map(json -> RowJson.read(json, SettledScores.class))
                .orElse(SettledScores.NONE)
            : SettledScores.NONE;
    this.unread = stored;
    if (scored) {
      read(stored.pages(), stored.pages() + 1);
    }
  }

  void post(PayloadRef score) {
    readAll();
    newPayloads.add(score.id());
  }

  void redact(List<Long> payloads) {
    readAll();
    Set<Long> deleted = new HashSet<>(payloads);
    newPayloads.removeAll(deleted);
    changed |= posted.removeIf(earlier -> deleted.contains(earlier.payload()));
  }

  void replaceOfTrace(String traceId, List<Score> now) {
    if (unread.mayHold(traceId)) {
      readAll();
    }
    List<Score> old = now.isEmpty() ? traced.remove(traceId) : traced.put(traceId, now);
    changed |= !now.equals(requireNonNullElse(old, List.<Score>of()));
  }

  /** Returns enough of the scores in force to give their facets. */
  List<ScoreFacets.Rating> save(ContentReader content) {
    for (long payload : newPayloads) {
      Score score = Json.OWN.readValue(content.payload(payload), Score.class);
      posted.removeIf(earlier -> earlier.score().subject().equals(score.subject()));
      posted.add(new ChatScores.Posted(payload, score));
      changed = true;
    }
    if (unread.pages() > 0 && !ScoreFacets.coverAll(ratings())) {
      readAll(); // Their order decides which get facets.
    }
    if (changed) {
      write();
    }
    return ratings();
  }

  private List<ScoreFacets.Rating> ratings() {
    if (traced.isEmpty() && posted.isEmpty()) {
      return unread.extremes();
    }
    List<ScoreFacets.Rating> ratings = new ArrayList<>(unread.extremes());
    ratings.addAll(ScoreFacets.Rating.of(new ChatScores(new TreeMap<>(traced), posted).all()));
    return ratings;
  }

  private void readAll() {
    if (unread.pages() > 0) {
      Map<String, List<Score>> recent = traced;
      traced = new LinkedHashMap<>();
      read(0, unread.pages());
      traced.putAll(recent);
      unread = SettledScores.NONE;
    }
  }

  private void read(int from, int to) {
    for (ChatScores page : ChatScores.pages(rows, conversation, from, to)) {
      traced.putAll(page.traced());
      posted.addAll(page.posted());
    }
  }

  /** Posted scores go on the first page. */
  private void write() {
    List<String> traceIds = List.copyOf(traced.keySet());
    List<ChatScores> pages = new ArrayList<>();
    for (int from = 0; pages.isEmpty() || from < traceIds.size(); ) {
      int to =
          traceIds.size() - from < TRACES_PER_PAGE + KEPT_TRACES
              ? traceIds.size()
              : from + TRACES_PER_PAGE;
      Map<String, List<Score>> page = new LinkedHashMap<>();
      traceIds
          .subList(from, to)
          .forEach(traceId -> page.put(traceId, requireNonNull(traced.get(traceId))));
      pages.add(new ChatScores(page, pages.isEmpty() ? posted : List.of()));
      from = to;
    }
    rows.savePages(
        conversation, Document.SCORES, unread.pages(), pages.stream().map(RowJson::write).toList());
    if (pages.size() > 1) {
      rows.saveDocument(
          conversation,
          Document.SETTLED_SCORES,
          RowJson.write(unread.plus(pages.subList(0, pages.size() - 1))));
    } else if (unread.pages() < stored.pages()) {
      rows.savePages(conversation, Document.SETTLED_SCORES, 0, List.of());
    }
  }
}
