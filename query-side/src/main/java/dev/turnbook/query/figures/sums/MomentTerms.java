package dev.turnbook.query.figures.sums;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Longs;
import dev.turnbook.query.figures.facts.Dimension;
import dev.turnbook.query.figures.facts.FailureCause;
import dev.turnbook.query.figures.facts.GroupKeys;
import dev.turnbook.query.figures.facts.Series;
import dev.turnbook.shared.payload.Sha256;

/**
 * The terms of the index of moments, which finds the chats that are in a series at some time. A
 * failure's moment is its turn's start. Any other is the start of a slot in which the chat has
 * facts.
 */
public record MomentTerms(String workspace) {
  /** The narrowest term that every chat of a series has. */
  public long of(Series series) {
    Series indexed = indexedAs(series);
    return indexed.dimension().countsFailures()
        ? ofFailure(FailureCause.idOf(indexed.key()))
        : hash(indexed.dimension().name(), indexed.key());
  }

  /** Takes the id of a failure group, or of the total of a name. */
  public long ofFailure(String id) {
    return hash("failure", id);
  }

  /** Only models, tools and failures have terms of their own. */
  static Series indexedAs(Series series) {
    Dimension dimension = series.dimension();
    boolean isNamed =
        (dimension == Dimension.MODEL || dimension == Dimension.TOOL)
            && !series.key().equals(GroupKeys.NONE);
    return isNamed || dimension.countsFailures() ? series : Series.TOTAL;
  }

  private long hash(String kind, String key) {
    return Longs.fromByteArray(Sha256.of(String.join("\0", workspace, kind, key).getBytes(UTF_8)));
  }
}
