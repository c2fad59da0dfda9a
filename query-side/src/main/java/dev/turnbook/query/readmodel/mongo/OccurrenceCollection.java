package dev.turnbook.query.readmodel.mongo;

import com.mongodb.client.model.Filters;
import dev.turnbook.query.figures.facts.TimeRange;
import dev.turnbook.query.readmodel.OccurrenceRows;
import dev.turnbook.query.readmodel.RowJson;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.bson.Document;
import org.bson.conversions.Bson;

/** The queries and writes on the index of occurrences. */
record OccurrenceCollection(CollectionWrites rows) {
  private static final int ROWS_PER_FETCH = 5000;

  void forEach(String workspace, TimeRange range, Consumer<OccurrenceRows.Occurrence> reader) {
    rows.findWhere(within(range), workspace)
        .batchSize(ROWS_PER_FETCH)
        .map(OccurrenceCollection::read)
        .forEach(reader);
  }

  void forEach(
      String workspace, long cause, TimeRange range, Consumer<OccurrenceRows.Occurrence> reader) {
    rows.findWhere(within(range), workspace, cause)
        .batchSize(ROWS_PER_FETCH)
        .map(OccurrenceCollection::read)
        .forEach(reader);
  }

  List<OccurrenceRows.Occurrence> first(String workspace, long cause, TimeRange range, int limit) {
    return rows.findWhere(within(range), workspace, cause)
        .limit(limit)
        .map(OccurrenceCollection::read)
        .into(new ArrayList<>());
  }

  List<OccurrenceRows.Occurrence> latest(String workspace, long cause, TimeRange range, int limit) {
    return rows.findWhere(within(range), workspace, cause)
        .sort(RowCollection.OCCURRENCE.reverseKeyIndex())
        .limit(limit)
        .map(OccurrenceCollection::read)
        .into(new ArrayList<>());
  }

  void add(String workspace, OccurrenceRows.Occurrence row) {
    rows.insertWhole(
        List.of(workspace, row.cause(), row.atMillis(), row.conversation()), RowJson.write(row));
  }

  void remove(String workspace, OccurrenceRows.Occurrence row) {
    rows.remove(workspace, row.cause(), row.atMillis(), row.conversation());
  }

  private static Bson within(TimeRange range) {
    return Filters.and(Filters.gte("at", range.fromMillis()), Filters.lt("at", range.toMillis()));
  }

  private static OccurrenceRows.Occurrence read(Document row) {
    return RowJson.read(Chunks.data(row), OccurrenceRows.Occurrence.class);
  }
}
