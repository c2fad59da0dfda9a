package dev.turnbook.query.readmodel.mongo;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Indexes;
import dev.turnbook.query.readmodel.RowJson;
import java.util.List;
import java.util.Locale;
import org.bson.Document;
import org.bson.conversions.Bson;

/**
 * The collections. Each has a unique index on its key, and those that grow with conversations can
 * be sharded by {@code conversation}. A {@code data} field holds a row's record as JSON, packed
 * with zstd for turns and documents.
 */
enum RowCollection {
  HEAD("conversation"),
  TRACE("conversation", "trace", Chunks.NUMBER),
  TURN("conversation", "start", "trace", "position", Chunks.NUMBER),
  DOCUMENT("conversation", "kind", "page"),
  PASSAGE("conversation", "name"),
  TEST_CHAT("conversation", "workspace", "test"),
  HISTORY("conversation", "version"),
  FACT("conversation", "slot", Chunks.NUMBER),
  /** Has no field {@code conversation}, since a unique index must begin with the shard key. */
  MOMENT("term", "at", "chat"),
  OCCURRENCE("workspace", "cause", "at", "chat"),
  SUMS("workspace", "shelf", "slot", "key", Chunks.NUMBER),
  PENDING_SUMS("workspace", "update", Chunks.NUMBER),
  SET_ASIDE("conversation"),
  TOTALS("workspace", "slot"),
  LOG_BLOCK("workspace", "number"),
  PROGRESS("share");

  /** Headers by each of their facets, in the order of the list. */
  static final Bson LIST_INDEX = Indexes.ascending("facets", "startedAt", "conversation");

  static final Bson TERM_INDEX = Indexes.ascending("terms");

  /** Only imports have an order, and only imports are in these two indexes. */
  static final Bson IMPORT_INDEX = Indexes.ascending("workspace", "type", "order");

  static final Bson ACTOR_INDEX = Indexes.ascending("workspace", "actor", "type", "order");

  static final Bson TEST_INDEX = Indexes.ascending("workspace", "test", "conversation", "markedAt");

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> fields;

  RowCollection(String... fields) {
    this.fields = List.of(fields);
  }

  MongoCollection<Document> in(Namespace database) {
    return database.getCollection(collectionName());
  }

  /** Each format has collections of its own, so dropping an older one can never touch a newer. */
  String collectionName() {
    return plainName() + '_' + RowJson.FORMAT;
  }

  /** The name in format 1, and the start of the name in every other. */
  String plainName() {
    return name().toLowerCase(Locale.ROOT);
  }

  Bson keyIndex() {
    return Indexes.ascending(fields);
  }

  Bson reverseKeyIndex() {
    return Indexes.descending(fields);
  }

  /** Names the values of a key or of its beginning: a filter, and the start of a new row. */
  Document key(List<?> values) {
    Document key = new Document();
    for (int i = 0; i < values.size(); i++) {
      key.append(fields.get(i), values.get(i));
    }
    return key;
  }
}
