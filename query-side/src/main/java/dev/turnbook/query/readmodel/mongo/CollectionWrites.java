package dev.turnbook.query.readmodel.mongo;

import com.mongodb.client.ClientSession;
import com.mongodb.client.FindIterable;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.DeleteManyModel;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.InsertOneModel;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.WriteModel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bson.Document;
import org.bson.conversions.Bson;

/**
 * One collection within a transaction. Writes wait to be sent in bulk, until a read needs them or
 * the batch is full. Keys may be given by their beginning alone.
 */
final class CollectionWrites {
  private static final int MAX_WRITES = 1000;
  private static final int MAX_BYTES = 8 << 20;

  // Apart, since the driver starts a new request wherever the kind of write changes.
  private final List<WriteModel<Document>> removals = new ArrayList<>();
  private final List<WriteModel<Document>> writes = new ArrayList<>();
  private final Keys removedKeys = new Keys();
  private final Keys writtenKeys = new Keys();
  private final RowCollection table;
  private final MongoCollection<Document> collection;
  private final ClientSession session;
  private long bytes;

  CollectionWrites(RowCollection table, Namespace database, ClientSession session) {
    this.table = table;
    this.collection = table.in(database);
    this.session = session;
  }

  /** The rows with this key, in the order of their keys. */
  FindIterable<Document> find(Object... key) {
    return findWhere(Filters.empty(), key);
  }

  FindIterable<Document> findWhere(Bson condition, Object... key) {
    List<?> values = List.of(key);
    if (removedKeys.overlap(values) || writtenKeys.overlap(values)) {
      flush();
    }
    return collection
        .find(session, Filters.and(table.key(values), condition))
        .sort(table.keyIndex());
  }

  FindIterable<Document> search(Bson filter) {
    flush();
    return collection.find(session, filter);
  }

  /** Adds a value of any size under a key that has none. */
  void insert(List<?> key, byte[] value) {
    for (Document chunk : Chunks.split(table.key(key), value)) {
      bytes += chunk.get(Chunks.DATA, byte[].class).length;
      write(key, new InsertOneModel<>(chunk));
    }
  }

  /** Inserts a value that fits one row, so it needs no chunks. */
  void insertWhole(List<?> key, byte[] value) {
    bytes += value.length;
    write(key, new InsertOneModel<>(table.key(key).append(Chunks.DATA, value)));
  }

  /** Adds a row with one field under a key that has none. */
  void insert(List<?> key, String field, List<Integer> numbers) {
    bytes += (long) Integer.BYTES * numbers.size();
    write(key, new InsertOneModel<>(table.key(key).append(field, numbers)));
  }

  /** Changes a row, making it if it is missing. */
  void upsert(List<?> key, Bson change) {
    write(key, new UpdateOneModel<>(table.key(key), change, new UpdateOptions().upsert(true)));
  }

  void updateAll(Bson filter, Bson change) {
    flush();
    collection.updateMany(session, filter, change);
  }

  void remove(Object... key) {
    remove(List.of(key), table.key(List.of(key)));
  }

  void removeWhere(Bson condition, Object... key) {
    remove(List.of(key), Filters.and(table.key(List.of(key)), condition));
  }

  private void remove(List<?> key, Bson filter) {
    if (writtenKeys.overlap(key)) {
      flush();
    }
    removedKeys.add(key);
    removals.add(new DeleteManyModel<>(filter));
    flushIfFull();
  }

  void flush() {
    List<WriteModel<Document>> all = new ArrayList<>(removals);
    all.addAll(writes);
    removals.clear();
    writes.clear();
    removedKeys.byFirst.clear();
    writtenKeys.byFirst.clear();
    bytes = 0;
    if (!all.isEmpty()) {
      collection.bulkWrite(session, all);
    }
  }

  private void write(List<?> key, WriteModel<Document> write) {
    writtenKeys.add(key);
    writes.add(write);
    flushIfFull();
  }

  private void flushIfFull() {
    if (removals.size() + writes.size() >= MAX_WRITES || bytes >= MAX_BYTES) {
      flush();
    }
  }

  private static final class Keys {
    private final Map<Object, List<List<?>>> byFirst = new HashMap<>();

    void add(List<?> key) {
      byFirst.computeIfAbsent(key.get(0), first -> new ArrayList<>()).add(key);
    }

    boolean overlap(List<?> key) {
      if (key.isEmpty()) {
        return !byFirst.isEmpty();
      }
      for (List<?> other : byFirst.getOrDefault(key.get(0), List.of())) {
        int shared = Math.min(key.size(), other.size());
        if (key.subList(0, shared).equals(other.subList(0, shared))) {
          return true;
        }
      }
      return false;
    }
  }
}
