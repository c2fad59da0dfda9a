package dev.turnbook.query.projection;

import dev.turnbook.query.conversation.search.Passage;
import dev.turnbook.query.conversation.search.Terms;
import dev.turnbook.query.readmodel.ChatEditor;
import dev.turnbook.query.readmodel.TurnOutline;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Keeps the search index on a chat's current messages and tool results. A passage that stays is not
 * written again.
 */
final class SearchUpdates {
  private static final String TRANSCRIPT = "transcript";

  private final ChatEditor rows;
  private final String conversation;
  private final Terms terms;

  SearchUpdates(ChatEditor rows, String workspace, String conversation) {
    this.rows = rows;
    this.conversation = conversation;
    this.terms = new Terms(workspace);
  }

  /** Takes the trace's passages by their fingerprints. */
  void replaceTurns(String traceId, List<TurnOutline> before, Map<Long, Passage> passages) {
    Set<Long> indexed = new HashSet<>();
    before.forEach(turn -> indexed.add(turn.passage()));
    replace(traceId, indexed, passages);
  }

  /** Compares with the stored messages, so it must run before the new ones are saved. */
  void replaceTranscript(byte[] messages) {
    Set<Long> indexed = new HashSet<>();
    Passage.ofTranscript(rows.messages(conversation))
        .forEach(passage -> indexed.add(passage.fingerprint()));
    Map<Long, Passage> passages = new LinkedHashMap<>();
    Passage.ofTranscript(messages).forEach(passage -> passages.put(passage.fingerprint(), passage));
    replace(TRANSCRIPT, indexed, passages);
  }

  private void replace(String owner, Set<Long> indexed, Map<Long, Passage> byFingerprint) {
    byFingerprint.forEach(
        (fingerprint, passage) -> {
          if (fingerprint != 0 && !indexed.contains(fingerprint)) {
            rows.addPassage(conversation, Passage.name(owner, fingerprint), terms.of(passage));
          }
        });
    for (long fingerprint : indexed) {
      if (fingerprint != 0 && !byFingerprint.containsKey(fingerprint)) {
        rows.removePassage(conversation, Passage.name(owner, fingerprint));
      }
    }
  }
}
