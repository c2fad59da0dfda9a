package dev.turnbook.query.readmodel.mongo;

import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Updates.combine;
import static com.mongodb.client.model.Updates.setOnInsert;
import static java.util.Objects.requireNonNull;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.FindOneAndUpdateOptions;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.ReturnDocument;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import dev.turnbook.query.readmodel.Partitions;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.query.readmodel.RowJson;
import dev.turnbook.shared.failure.OperatorError;
import dev.turnbook.shared.failure.Outage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bson.Document;
import org.bson.types.ObjectId;

/** Makes a database ready. Every step can be repeated, also by several nodes at once. */
final class MongoSchema {

  private static final String ORIGIN = "origin";

  private MongoSchema() {}

  /** Returns the stamp that the database got when it was first prepared. */
  static ObjectId prepare(Namespace database, String databaseId) {
    requireTransactions(database);
    requireNoOtherOwner(database.database(), databaseId);
    ObjectId stamp = claim(database, databaseId);
    dropOlderFormats(database);
    for (RowCollection table : RowCollection.values()) {
      table.in(database).createIndex(table.keyIndex(), new IndexOptions().unique(true));
    }
    RowCollection.HEAD.in(database).createIndex(RowCollection.LIST_INDEX);
    RowCollection.PASSAGE.in(database).createIndex(RowCollection.TERM_INDEX);
    RowCollection.TEST_CHAT.in(database).createIndex(RowCollection.TEST_INDEX);
    IndexOptions importsOnly = new IndexOptions().partialFilterExpression(Filters.exists("order"));
    RowCollection.HISTORY.in(database).createIndex(RowCollection.IMPORT_INDEX, importsOnly);
    RowCollection.HISTORY.in(database).createIndex(RowCollection.ACTOR_INDEX, importsOnly);
    RowCollection.PROGRESS
        .in(database)
        .bulkWrite(
            Partitions.ALL.numbers().stream()
                .map(
                    partition ->
                        new UpdateOneModel<Document>(
                            eq("share", partition),
                            setOnInsert("position", 0L),
                            new UpdateOptions().upsert(true)))
                .toList());
    return stamp;
  }

  /**
   * A node that went on after a drop would serve gaps, and save progress that the rows do not have.
   */
  static void requireStamp(Namespace database, ClientSession session, ObjectId stamp) {
    Document origin = database.getCollection(ORIGIN).find(session, eq(ORIGIN)).first();
    if (origin == null || !stamp.equals(origin.get("stamp"))) {
      throw new Outage(
          "The MongoDB database was dropped while this node ran. Restart the node, and it is built again from the log.");
    }
  }

  /** The stamp, if the database was prepared for that write database. Nothing is written. */
  static Optional<ObjectId> stampOf(Namespace database, String databaseId) {
    return Optional.ofNullable(database.getCollection(ORIGIN).find(eq(ORIGIN)).first())
        .filter(origin -> databaseId.equals(origin.getString("databaseId")))
        .filter(origin -> origin.getInteger("schema") == RowJson.FORMAT)
        .map(origin -> origin.getObjectId("stamp"));
  }

  /** The first generation's collections have plain names. */
  static String prefix(String generation) {
    return generation.equals(ReadModel.FIRST) ? "" : generation + '.';
  }

  /** Drops the origin first, which stops any node that still writes to the generation. */
  static void dropAllBut(MongoDatabase database, Set<String> generations) {
    Set<String> kept = generations.stream().map(MongoSchema::prefix).collect(Collectors.toSet());
    ownCollections(database).stream()
        .filter(name -> !kept.contains(name.substring(0, name.indexOf('.') + 1)))
        .sorted(Comparator.comparing(name -> !name.endsWith(ORIGIN)))
        .forEach(name -> database.getCollection(name).drop());
  }

  static OperatorError standaloneServer() {
    return new OperatorError(
        "TURNBOOK_MONGODB_URI names a standalone server, which has no transactions. One server is enough for a replica set: start mongod with --replSet rs0, and run rs.initiate() once in mongosh.");
  }

  private static void requireTransactions(Namespace database) {
    Document hello = database.database().runCommand(new Document("hello", 1));
    if (hello.getBoolean("isreplicaset", false)) {
      throw new Outage("MongoDB's replica set has not been initiated; run rs.initiate() once.");
    }
    if (!hello.containsKey("setName") && !"isdbgrid".equals(hello.getString("msg"))) {
      throw standaloneServer();
    }
  }

  /** Turnbook's collections, of any generation and any format. */
  private static List<String> ownCollections(MongoDatabase database) {
    String tables =
        Stream.of(RowCollection.values())
            .map(RowCollection::plainName)
            .collect(Collectors.joining("|"));
    return database.listCollectionNames().into(new ArrayList<>()).stream()
        .filter(
            name -> name.matches("([0-9a-f]{8}\\.)?(%s|(%s)(_\\d+)?)".formatted(ORIGIN, tables)))
        .toList();
  }

  private static void dropOlderFormats(Namespace database) {
    ownCollections(database.database()).stream()
        .filter(name -> !name.endsWith(ORIGIN) && !name.endsWith("_" + RowJson.FORMAT))
        .forEach(name -> database.database().getCollection(name).drop());
  }

  private static ObjectId claim(Namespace database, String databaseId) {
    // The new stamp stops any node that still writes the older format.
    database
        .getCollection(ORIGIN)
        .updateOne(
            Filters.and(
                eq(ORIGIN), eq("databaseId", databaseId), Filters.lt("schema", RowJson.FORMAT)),
            combine(Updates.set("schema", RowJson.FORMAT), Updates.set("stamp", new ObjectId())));
    Document origin =
        requireNonNull(
            database
                .getCollection(ORIGIN)
                .findOneAndUpdate(
                    eq(ORIGIN),
                    combine(
                        setOnInsert("schema", RowJson.FORMAT),
                        setOnInsert("databaseId", databaseId),
                        setOnInsert("stamp", new ObjectId())),
                    new FindOneAndUpdateOptions()
                        .upsert(true)
                        .returnDocument(ReturnDocument.AFTER)));
    if (origin.getInteger("schema") > RowJson.FORMAT) {
      throw new OperatorError(
          "The database in TURNBOOK_MONGODB_URI was written by a newer release of Turnbook. Run that release or a later one.");
    }
    if (!databaseId.equals(origin.getString("databaseId"))) {
      throw otherOwner();
    }
    return origin.getObjectId("stamp");
  }

  /** Any generation counts, since those that a node does not know are dropped. */
  private static void requireNoOtherOwner(MongoDatabase database, String databaseId) {
    for (String name : database.listCollectionNames()) {
      if (name.matches("[0-9a-f]{8}\\." + ORIGIN + '|' + ORIGIN)
          && database.getCollection(name).countDocuments(Filters.ne("databaseId", databaseId))
              > 0) {
        throw otherOwner();
      }
    }
  }

  private static OperatorError otherOwner() {
    return new OperatorError(
        "The database in TURNBOOK_MONGODB_URI was projected from another event log. Check TURNBOOK_DATABASE_URL and TURNBOOK_DATA, or name an empty MongoDB database.");
  }
}
