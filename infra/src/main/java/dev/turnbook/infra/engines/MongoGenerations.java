package dev.turnbook.infra.engines;

import dev.turnbook.application.rebuild.GenerationStore;
import dev.turnbook.query.history.log.EventLog;
import dev.turnbook.query.readmodel.mongo.MongoReadModel;
import dev.turnbook.shared.failure.OperatorError;
import dev.turnbook.shared.failure.Outage;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A set of collections for each generation. */
record MongoGenerations(String uri, String databaseId, EventLog eventLog)
    implements GenerationStore {
  private static final Logger log = LoggerFactory.getLogger(MongoGenerations.class);

  @Override
  public Opened open(String generation) {
    MongoReadModel readModel = new MongoReadModel(uri, databaseId, generation);
    try {
      readModel.prepare();
      StartupChecks.checkReadModel(readModel, eventLog, "The database of TURNBOOK_MONGODB_URI");
    } catch (Outage e) {
      log.warn("Going on without the read model, so reads answer 503 for now: {}", e.getMessage());
    } catch (OperatorError e) {
      readModel.close();
      throw e;
    }
    // MongoDB frees deleted rows in its own time.
    return new Opened(readModel, readModel::stamp, () -> true, readModel::close);
  }

  @Override
  public void keepOnly(Set<String> generations) {
    MongoReadModel.dropAllBut(uri, generations);
  }
}
