package dev.turnbook.query.readmodel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.mongodb.ConnectionString;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Updates;
import dev.turnbook.infra.support.Mongod;
import dev.turnbook.query.readmodel.mongo.MongoReadModel;
import dev.turnbook.shared.failure.OperatorError;
import dev.turnbook.shared.failure.Outage;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.bson.Document;
import org.junit.jupiter.api.Test;

class MongoFailuresTest {
  @Test
  void aBadUriIsRefusedWithoutItsPassword() {
    for (String uri :
        List.of(
            "",
            "http://u:hunter2@127.0.0.1/db",
            "mongodb://u:hunter2/x@127.0.0.1/db",
            "mongodb://u:hunter2@127.0.0.1")) {
      assertThatThrownBy(() -> new MongoReadModel(uri, "log", ReadModel.FIRST))
          .isInstanceOf(OperatorError.class)
          .hasMessageContaining("TURNBOOK_MONGODB_URI")
          .hasMessageNotContaining("hunter2")
          .hasNoCause();
    }
  }

  @Test
  void aStandaloneServerIsRefusedWithAdvice() {
    try (Mongod server = Mongod.standalone()) {
      assertRefused(server.newDatabaseUri(), "log", "--replSet rs0");
      assertRefused(
          server.newDatabaseUri() + "?replicaSet=rs0&serverSelectionTimeoutMS=1000",
          "log",
          "--replSet rs0");
    }
  }

  @Test
  void wrongCredentialsAreRefused() {
    assertRefused(
        Mongod.shared().newDatabaseUri().replace("//", "//u:hunter2@"), "log", "credentials");
  }

  @Test
  void racingNodesPrepareOneDatabaseThatRefusesOtherLogsAndOlderReleases() {
    String uri = Mongod.shared().newDatabaseUri();
    IntStream.range(0, 4)
        .mapToObj(
            n ->
                CompletableFuture.runAsync(
                    () -> prepare(uri, "log"), work -> new Thread(work).start()))
        .toList()
        .forEach(CompletableFuture::join);
    inDatabase(
        uri,
        database ->
            assertThat(database.getCollection("progress_" + RowJson.FORMAT).countDocuments())
                .isEqualTo(Partitions.COUNT));
    assertRefused(uri, "other", "another event log");
    try (var model = new MongoReadModel(uri, "other", ReadModel.FIRST)) {
      assertThatThrownBy(() -> progress(model))
          .isInstanceOf(Outage.class)
          .hasMessageContaining("another event log");
    }
    inDatabase(
        uri,
        database ->
            database.getCollection("origin").updateOne(new Document(), Updates.inc("schema", 1)));
    assertRefused(uri, "log", "newer release");
  }

  @Test
  void aDroppedDatabaseIsOutUntilARestartAndThenStartsFromNothing() {
    String uri = Mongod.shared().newDatabaseUri();
    try (var model = new MongoReadModel(uri, "log", ReadModel.FIRST);
        var restarted = new MongoReadModel(uri, "log", ReadModel.FIRST)) {
      model.update(rows -> rows.saveProgress(Partitions.ALL, new LogProgress(5, "event")));
      inDatabase(uri, MongoDatabase::drop);
      assertThatThrownBy(() -> progress(model))
          .isInstanceOf(Outage.class)
          .hasMessageContaining("Restart");
      restarted.prepare();
      assertThatThrownBy(
              () ->
                  model.update(
                      rows -> rows.saveProgress(Partitions.ALL, new LogProgress(6, "event"))))
          .isInstanceOf(Outage.class);
      assertThat(progress(restarted)).isZero();
    }
  }

  @Test
  void aKilledServerIsAnOutageThatEndsByItself() {
    Mongod server = Mongod.shared();
    String uri = server.newDatabaseUri();
    try (var running = new MongoReadModel(uri, "log", ReadModel.FIRST);
        var starting = new MongoReadModel(server.newDatabaseUri(), "log", ReadModel.FIRST)) {
      running.update(rows -> rows.saveProgress(Partitions.ALL, new LogProgress(5, "event")));
      try {
        Consumer<ReadModel.RowEditor> interrupted =
            rows -> {
              rows.saveProgress(Partitions.ALL, new LogProgress(6, "event"));
              assertThat(rows.progress(Partitions.ALL)).isEqualTo(6);
              server.stop();
            };
        assertThatThrownBy(() -> running.update(interrupted)).isInstanceOf(Outage.class);
        assertThatThrownBy(starting::prepare).isInstanceOf(Outage.class);
        // This message is given without waiting for a server.
        assertThatThrownBy(() -> progress(running))
            .isInstanceOf(Outage.class)
            .hasMessageContaining("no server that takes writes");
      } finally {
        server.start();
      }
      await()
          .atMost(Duration.ofSeconds(30))
          .ignoreException(Outage.class)
          .until(() -> progress(running) == 5 && progress(starting) == 0);
    }
  }

  private static long progress(ReadModel model) {
    return model.read(rows -> rows.progress(Partitions.ALL));
  }

  private static void prepare(String uri, String databaseId) {
    try (var model = new MongoReadModel(uri, databaseId, ReadModel.FIRST)) {
      model.prepare();
    }
  }

  private static void assertRefused(String uri, String databaseId, String why) {
    assertThatThrownBy(() -> prepare(uri, databaseId))
        .isInstanceOf(OperatorError.class)
        .hasMessageContainingAll("TURNBOOK_MONGODB_URI", why)
        .hasMessageNotContaining("hunter2");
  }

  private static void inDatabase(String uri, Consumer<MongoDatabase> work) {
    try (var client = MongoClients.create(uri)) {
      work.accept(client.getDatabase(new ConnectionString(uri).getDatabase()));
    }
  }

  @Test
  void aDeadNodesOpenTransactionIsEnded() {
    String uri = Mongod.shared().newDatabaseUri();
    try (MongoReadModel survivor = new MongoReadModel(uri, "log", ReadModel.FIRST);
        var dead =
            MongoClients.create(
                uri + "&appName=turnbook-" + new ConnectionString(uri).getDatabase());
        var session = dead.startSession()) {
      survivor.prepare();
      session.startTransaction();
      dead.getDatabase(new ConnectionString(uri).getDatabase())
          .getCollection("progress_" + RowJson.FORMAT)
          .updateMany(session, new Document(), Updates.set("position", 9L));

      survivor.update(rows -> rows.saveProgress(Partitions.ALL, new LogProgress(5, "event")));

      assertThat(survivor.<Long>read(rows -> rows.progress(Partitions.ALL))).isEqualTo(5);
    }
  }
}
