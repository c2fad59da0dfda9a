package dev.turnbook.query.readmodel;

import dev.turnbook.query.figures.facts.TimeRange;
import java.util.List;

/** An index of when each chat was in a series of figures. */
public interface MomentRows {
  /** Different series can share a term, so the chat's facts have the last word. */
  record Moment(long term, long atMillis, String conversation) {}

  /** In the order of time and then of conversation, or the reverse. */
  List<Moment> moments(long term, TimeRange range, boolean latestFirst, int limit);

  /** Changes it. */
  interface Editor extends MomentRows {
    void addMoment(Moment moment);

    void removeMoment(Moment moment);
  }
}
