package dev.turnbook.query.readmodel.mongo;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import org.bson.Document;

/** The collections of one generation: those of a database whose names have a prefix. */
record Namespace(MongoDatabase database, String prefix) {
  MongoCollection<Document> getCollection(String name) {
    return database.getCollection(prefix + name);
  }
}
