package dev.turnbook.query.readmodel.mongo;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.MongoException;
import com.mongodb.ReadPreference;
import com.mongodb.WriteConcern;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import com.mongodb.event.ServerDescriptionChangedEvent;
import com.mongodb.event.ServerListener;
import dev.turnbook.shared.failure.OperatorError;
import dev.turnbook.shared.failure.Outage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The driver's client, opened at first use. */
final class MongoConnection implements AutoCloseable {
  static final WriteConcern MAJORITY = WriteConcern.MAJORITY.withWTimeout(8, SECONDS);

  private final String uri;
  private final String databaseName;
  private @Nullable MongoClient client;
  private boolean closed;
  private volatile boolean metStandalone;

  MongoConnection(String uri) {
    this.uri = uri;
    this.databaseName = databaseName(uri);
  }

  MongoDatabase database() {
    return client()
        .getDatabase(databaseName)
        .withReadPreference(ReadPreference.primary())
        .withWriteConcern(MAJORITY);
  }

  /** Tells this deployment's sessions from all others. */
  String applicationName() {
    return "turnbook-" + databaseName;
  }

  MongoDatabase admin() {
    return client().getDatabase("admin");
  }

  ClientSession startSession() {
    return client().startSession();
  }

  /** Fails at once when every server has been tried and none takes writes. */
  void requireWritable() {
    var cluster = client().getClusterDescription();
    if (!cluster.hasWritableServer()
        && !cluster.getServerDescriptions().isEmpty()
        && cluster.getServerDescriptions().stream()
            .allMatch(server -> server.isOk() || server.getException() != null)) {
      throw new Outage("MongoDB is out: no server that takes writes can be reached.");
    }
  }

  /** Where the URI names a replica set, the driver ignores such a server and only times out. */
  boolean metStandaloneServer() {
    return metStandalone;
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (client != null) {
      client.close();
    }
  }

  private synchronized MongoClient client() {
    if (closed) {
      throw new Outage("The connection to MongoDB is closed.");
    }
    if (client == null) {
      client =
          MongoClients.create(
              MongoClientSettings.builder()
                  .applyToClusterSettings(cluster -> cluster.serverSelectionTimeout(2, SECONDS))
                  .applyToServerSettings(
                      server ->
                          server
                              .heartbeatFrequency(1, SECONDS)
                              .addServerListener(new StandaloneWatch()))
                  .applyToSocketSettings(
                      socket -> socket.connectTimeout(2, SECONDS).readTimeout(15, SECONDS))
                  .applyToConnectionPoolSettings(pool -> pool.maxWaitTime(2, SECONDS))
                  .applyConnectionString(new ConnectionString(uri))
                  .applicationName(applicationName())
                  .build());
    }
    return client;
  }

  private static String databaseName(String uri) {
    String name;
    try {
      // Parsing a mongodb+srv URI asks DNS for more options, which can wait until first use.
      name = new ConnectionString(uri, (host, type) -> List.of()).getDatabase();
    } catch (IllegalArgumentException | UnsupportedOperationException | MongoException e) {
      // The driver's message can quote part of a password.
      throw new OperatorError(
          "TURNBOOK_MONGODB_URI is not valid. It looks like mongodb://user:password@host:27017/turnbook?replicaSet=rs0, with special characters in the user and password percent-encoded.");
    }
    if (name == null) {
      throw new OperatorError(
          "TURNBOOK_MONGODB_URI must name a database, as in mongodb://host:27017/turnbook");
    }
    return name;
  }

  private final class StandaloneWatch implements ServerListener {
    @Override
    public void serverDescriptionChanged(ServerDescriptionChangedEvent event) {
      if (event.getNewDescription().isOk()) {
        metStandalone = event.getNewDescription().isStandAlone();
      }
    }
  }
}
