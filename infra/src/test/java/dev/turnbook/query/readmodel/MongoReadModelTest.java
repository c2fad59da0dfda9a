package dev.turnbook.query.readmodel;

import com.mongodb.ConnectionString;
import com.mongodb.client.MongoClients;
import dev.turnbook.infra.support.Mongod;
import dev.turnbook.query.readmodel.mongo.MongoReadModel;
import org.junit.jupiter.api.AfterEach;

class MongoReadModelTest extends ReadModelContract {
  private final String uri = Mongod.shared().newDatabaseUri();
  private final MongoReadModel model = new MongoReadModel(uri, "log", ReadModel.FIRST);
  private final MongoReadModel otherNode = new MongoReadModel(uri, "log", ReadModel.FIRST);

  @AfterEach
  void close() {
    model.close();
    otherNode.close();
    try (var client = MongoClients.create(uri)) {
      client.getDatabase(new ConnectionString(uri).getDatabase()).drop();
    }
  }

  @Override
  ReadModel model() {
    return model;
  }

  @Override
  ReadModel otherWriter() {
    return otherNode;
  }
}
