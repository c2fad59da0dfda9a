package dev.turnbook.infra.support;

import com.mongodb.client.MongoClients;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.bson.Document;

/** A real MongoDB server on loopback, ended when the JVM exits. */
public final class Mongod implements AutoCloseable {
  private static Mongod shared;

  private final Path program = Programs.find("mongod", List.of());
  private final ServerFolder folder = new ServerFolder("mongod");
  private final int port = Programs.freePort();
  private final boolean replicaSet;
  private Process process;
  private boolean initiated;
  private int databases;

  private Mongod(boolean replicaSet) {
    this.replicaSet = replicaSet;
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
  }

  /** The one-member replica set of this JVM. A test that stops it must start it again. */
  public static synchronized Mongod shared() {
    if (shared == null) {
      Mongod server = new Mongod(true);
      server.start();
      shared = server;
    }
    return shared;
  }

  /** A server of the caller's own that is no replica set. */
  public static Mongod standalone() {
    Mongod server = new Mongod(false);
    server.start();
    return server;
  }

  public synchronized String newDatabaseUri() {
    databases++;
    return "mongodb://" + address() + "/test" + databases + (replicaSet ? "?replicaSet=rs0" : "");
  }

  /** Returns once the server takes writes. Does nothing while it runs. */
  public synchronized void start() {
    if (process != null && process.isAlive()) {
      return;
    }
    List<String> command =
        new ArrayList<>(
            List.of(
                program.toString(),
                "--dbpath=" + folder.path(),
                "--bind_ip=127.0.0.1",
                "--port=" + port,
                "--nounixsocket",
                "--quiet",
                "--wiredTigerCacheSizeGB=1",
                "--setParameter=diagnosticDataCollectionEnabled=false"));
    if (replicaSet) {
      command.addAll(List.of("--replSet=rs0", "--oplogSize=128"));
    }
    process = folder.start(command);
    try (var client =
        MongoClients.create(
            "mongodb://" + address() + "/?directConnection=true&serverSelectionTimeoutMS=1000")) {
      var admin = client.getDatabase("admin");
      var hello = new Document("hello", 1);
      folder.awaitReady(process, () -> admin.runCommand(hello).containsKey("ok"));
      if (replicaSet && !initiated) {
        var member = new Document("_id", 0).append("host", address());
        admin.runCommand(
            new Document(
                "replSetInitiate", new Document("_id", "rs0").append("members", List.of(member))));
        initiated = true;
      }
      folder.awaitReady(process, () -> admin.runCommand(hello).getBoolean("isWritablePrimary"));
    }
  }

  /** Kills the server, and keeps its data and port. */
  public synchronized void stop() {
    if (process != null) {
      process.destroyForcibly().onExit().join();
    }
  }

  @Override
  public void close() {
    stop();
    folder.delete();
  }

  private String address() {
    return "127.0.0.1:" + port;
  }
}
