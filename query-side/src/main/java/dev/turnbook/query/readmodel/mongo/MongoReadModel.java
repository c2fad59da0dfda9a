package dev.turnbook.query.readmodel.mongo;

import static java.util.Objects.requireNonNull;

import com.mongodb.MongoException;
import com.mongodb.MongoTimeoutException;
import com.mongodb.ReadConcern;
import com.mongodb.ReadPreference;
import com.mongodb.TransactionOptions;
import com.mongodb.client.ClientSession;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.shared.failure.OperatorError;
import dev.turnbook.shared.failure.Outage;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import org.bson.types.ObjectId;

/** The read model in a MongoDB replica set or sharded cluster, which several nodes can share. */
public final class MongoReadModel implements ReadModel, AutoCloseable {
  /** Shorter than the 10 s after which OpenTelemetry's exporters give up on a request. */
  private static final Duration MAX_WAIT = Duration.ofSeconds(8);

  private static final int MAX_PAUSE_MILLIS = 100;
  private static final int CONFLICTS_BEFORE_CLEARING = 25;
  private static final int TOTALS_SLOTS = 32;
  private static final TransactionOptions SNAPSHOT =
      TransactionOptions.builder()
          .readConcern(ReadConcern.SNAPSHOT)
          .readPreference(ReadPreference.primary())
          .writeConcern(MongoConnection.MAJORITY)
          .build();

  private final ReentrantLock writing = new ReentrantLock(true);
  private final AtomicReference<ObjectId> stamp = new AtomicReference<>();
  private final MongoConnection connection;
  private final String databaseId;
  private final String generation;

  /** Each process adds to a row of totals of its own. Guarded by {@link #writing}. */
  private int totalsSlot = anySlot();

  /**
   * Does no I/O.
   *
   * @param databaseId of the write database whose events are projected
   * @throws OperatorError if the URI is malformed or names no database
   */
  public MongoReadModel(String uri, String databaseId, String generation) {
    this.generation = generation;
    this.connection = new MongoConnection(uri);
    this.databaseId = databaseId;
  }

  /**
   * Creates what is missing. Until this has succeeded, each read and update tries it first.
   *
   * @throws OperatorError if the server or the database does not suit this node
   * @throws Outage while MongoDB is out
   */
  public void prepare() {
    try {
      stamp.compareAndSet(null, MongoSchema.prepare(collections(), databaseId));
    } catch (MongoException e) {
      if (DriverFailures.isRefusedLogin(e)) {
        throw new OperatorError(
            "MongoDB refused the credentials in TURNBOOK_MONGODB_URI. Check the user, password and authSource; the user needs the readWrite role on the database.");
      }
      if (e instanceof MongoTimeoutException && connection.metStandaloneServer()) {
        throw MongoSchema.standaloneServer();
      }
      throw DriverFailures.translate(e);
    }
  }

  /** Like {@link #prepare}, but creates nothing. False when there is no read model to read. */
  public boolean attach() {
    try {
      MongoSchema.stampOf(collections(), databaseId).ifPresent(stamp::set);
      return stamp.get() != null;
    } catch (MongoException e) {
      throw DriverFailures.translate(e);
    }
  }

  /** Random, and made with the collections. */
  public String stamp() {
    return read(rows -> requireNonNull(stamp.get()).toHexString());
  }

  @Override
  public <T> T read(Function<Rows, T> reading) {
    return transact(
        deadline(), (session, rerun) -> reading.apply(new MongoRows(collections(), session)));
  }

  @Override
  public void update(Consumer<RowEditor> changes) {
    long deadline = deadline();
    lock();
    try {
      transact(
          deadline,
          (session, rerun) -> {
            if (rerun) {
              // The conflict may have been with a node that drew the same slot.
              totalsSlot = anySlot();
            }
            var rows = new MongoRowEditor(collections(), session, totalsSlot);
            changes.accept(rows);
            rows.flush();
            return rows;
          });
    } finally {
      writing.unlock();
    }
  }

  @Override
  public void close() {
    connection.close();
  }

  public static void dropAllBut(String uri, Set<String> generations) {
    try (MongoConnection connection = new MongoConnection(uri)) {
      MongoSchema.dropAllBut(connection.database(), generations);
    } catch (MongoException e) {
      throw DriverFailures.translate(e);
    }
  }

  private Namespace collections() {
    return new Namespace(connection.database(), MongoSchema.prefix(generation));
  }

  private interface Work<T> {
    T run(ClientSession session, boolean rerun);
  }

  private <T> T transact(long deadline, Work<T> work) {
    for (int attempt = 1; ; attempt++) {
      // Closing the session aborts a transaction that was not committed.
      try (ClientSession session = startSession()) {
        if (attempt % CONFLICTS_BEFORE_CLEARING == 0) {
          AbandonedTransactions.end(connection);
        }
        session.startTransaction(SNAPSHOT);
        MongoSchema.requireStamp(collections(), session, requireNonNull(stamp.get()));
        T result = work.run(session, attempt > 1);
        session.commitTransaction();
        return result;
      } catch (MongoException e) {
        if (!DriverFailures.isConflict(e) || System.nanoTime() - deadline > 0) {
          throw DriverFailures.translate(e);
        }
      }
      int millis = ThreadLocalRandom.current().nextInt(Math.min(5 * attempt, MAX_PAUSE_MILLIS));
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(millis + 1L));
    }
  }

  private ClientSession startSession() {
    connection.requireWritable();
    if (stamp.get() == null) {
      try {
        prepare();
      } catch (OperatorError e) {
        // Not the fault of the work at hand, which must wait rather than be set aside.
        throw new Outage(String.valueOf(e.getMessage()), e);
      }
    }
    return connection.startSession();
  }

  private void lock() {
    try {
      if (!writing.tryLock(MAX_WAIT.toMillis(), TimeUnit.MILLISECONDS)) {
        throw new Outage("MongoDB is busy with this node's earlier updates.");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Outage("Interrupted while waiting for MongoDB.", e);
    }
  }

  private static long deadline() {
    return System.nanoTime() + MAX_WAIT.toNanos();
  }

  private static int anySlot() {
    return ThreadLocalRandom.current().nextInt(TOTALS_SLOTS);
  }
}
