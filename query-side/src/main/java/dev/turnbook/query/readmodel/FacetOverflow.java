package dev.turnbook.query.readmodel;

import dev.turnbook.reader.label.Label;
import java.util.HashSet;
import java.util.Set;

/**
 * A header has room for only so many labels and scores. One that may lack some has an overflow
 * facet for them, so a filter also looks at such headers, and then at their chats' rows.
 */
public record FacetOverflow(Facets facet) {

  public String ofLabel(Label label) {
    return facet.of("overflow", label.field());
  }

  public String ofScores() {
    return facet.of("overflow", "score");
  }

  /** The facets of all of a chat's traced labels and scores. This reads a row for each trace. */
  public static Set<String> labelsAndScores(ChatHeader header, ChatRows rows) {
    Facets listed = new Facets(header.workspace());
    Facets facet = header.source() == null ? listed.unlisted() : listed;
    Set<String> facets = new HashSet<>();
    for (TraceRow trace : rows.traces(header.id())) {
      if (!trace.turns().isEmpty()) {
        trace.labels().forEach((label, value) -> facets.add(facet.label(label, value)));
      }
    }
    ScoreFacets ofScores = new ScoreFacets(facet);
    ChatScores.of(header, rows).all().forEach(score -> ofScores.add(score, facets));
    return facets;
  }
}
