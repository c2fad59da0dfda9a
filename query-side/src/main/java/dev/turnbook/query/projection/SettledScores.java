package dev.turnbook.query.projection;

import dev.turnbook.query.model.ChatScores;
import dev.turnbook.query.model.ScoreFacets;
import java.util.ArrayList;
import java.util.List;

/**
 * What an update needs of all but the last page of a chat's scores. It is kept as {@link
 * Document#SETTLED_SCORES}.
 *
 * @param traces the hash codes of the ids of their traces
 * @param extremes enough of them to give their facets
 */
record SettledScores(int pages, List<Integer> traces, List<ScoreFacets.Rating> extremes) {
  static final SettledScores NONE = new SettledScores(0, List.of(), List.of());

  boolean mayHold(String traceId) {
    return traces.contains(traceId.hashCode());
  }

  SettledScores plus(List<ChatScores> more) {
    List<Integer> hashes = new ArrayList<>(traces);
    List<ScoreFacets.Rating> ratings = new ArrayList<>(extremes);
    for (ChatScores page : more) {
      page.traced().keySet().forEach(traceId -> hashes.add(traceId.hashCode()));
      ratings.addAll(ScoreFacets.Rating.of(page.all()));
    }
    return new SettledScores(pages + more.size(), hashes, ScoreFacets.extremes(ratings));
  }
}
