package dev.turnbook.query.readmodel.mongo;

import com.mongodb.client.FindIterable;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Projections;
import dev.turnbook.query.readmodel.KeyedTurn;
import dev.turnbook.query.readmodel.TurnKey;
import dev.turnbook.query.readmodel.TurnRows;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.bson.Document;
import org.bson.conversions.Bson;

/** Reads turns on one side of a key. */
final class TurnRange {
  private static final int MAX_TURNS_PER_FETCH = 1000;

  private TurnRange() {}

  static List<KeyedTurn> from(CollectionWrites turns, String conversation, TurnKey key, int limit) {
    Bson side = Filters.and(Filters.gte("start", key.startNanos()), Filters.nor(tiedBefore(key)));
    return read(turns.findWhere(side, conversation), limit);
  }

  static List<KeyedTurn> before(
      CollectionWrites turns, String conversation, TurnKey key, int limit) {
    Bson side =
        Filters.and(
            Filters.lte("start", key.startNanos()),
            Filters.or(Filters.lt("start", key.startNanos()), tiedBefore(key)));
    return read(
        turns.findWhere(side, conversation).sort(RowCollection.TURN.reverseKeyIndex()), limit);
  }

  /** Reads only the index, in which a large turn has several rows. */
  static List<TurnKey> keys(CollectionWrites turns, String conversation) {
    Bson keyOnly =
        Projections.fields(
            Projections.include("start", "trace", "position"), Projections.excludeId());
    return List.copyOf(
        turns
            .find(conversation)
            .projection(keyOnly)
            .map(TurnRange::key)
            .into(new LinkedHashSet<>()));
  }

  private static TurnKey key(Document row) {
    return new TurnKey(row.getLong("start"), row.getString("trace"), row.getInteger("position"));
  }

  private static Bson tiedBefore(TurnKey key) {
    return Filters.and(
        Filters.eq("start", key.startNanos()),
        Filters.or(
            Filters.lt("trace", key.traceId()),
            Filters.and(
                Filters.eq("trace", key.traceId()), Filters.lt("position", key.position()))));
  }

  /** The limit counts turns, and a large one has several rows. */
  private static List<KeyedTurn> read(FindIterable<Document> rows, int limit) {
    Map<TurnKey, List<Document>> chunks = new LinkedHashMap<>();
    int batchSize = Math.min(limit, MAX_TURNS_PER_FETCH) + 1;
    try (var cursor = rows.hint(RowCollection.TURN.keyIndex()).batchSize(batchSize).cursor()) {
      while (cursor.hasNext()) {
        var row = cursor.next();
        TurnKey key = key(row);
        if (chunks.size() == limit && !chunks.containsKey(key)) {
          break;
        }
        chunks.computeIfAbsent(key, absent -> new ArrayList<>()).add(row);
      }
    }
    List<KeyedTurn> turns = new ArrayList<>();
    chunks.forEach(
        (key, own) -> {
          own.sort(Comparator.comparing(row -> row.getInteger(Chunks.NUMBER)));
          turns.add(Chunks.join(own, stored -> TurnRows.read(key, stored)).get(0));
        });
    return turns;
  }
}
