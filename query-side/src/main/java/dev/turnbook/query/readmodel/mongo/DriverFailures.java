package dev.turnbook.query.readmodel.mongo;

import com.mongodb.MongoBulkWriteException;
import com.mongodb.MongoException;
import com.mongodb.MongoSecurityException;
import com.mongodb.MongoServerException;
import com.mongodb.MongoSocketException;
import dev.turnbook.shared.failure.Outage;
import java.util.Set;

/** Sorts the driver's failures. Their messages can quote rows, so no outage carries one. */
final class DriverFailures {
  private static final int UNAUTHORIZED = 13;

  /**
   * The server's codes for unreachable hosts, lost rights, timeouts, shutdowns, elections, moving
   * shards, a dropped collection, overload, a command that Atlas's shared tiers lack, and a full
   * disk.
   */
  private static final Set<Integer> OUTAGES =
      Set.of(
          6,
          7,
          UNAUTHORIZED,
          24,
          50,
          64,
          89,
          91,
          100,
          133,
          175,
          189,
          202,
          262,
          290,
          365,
          8000,
          9001,
          10107,
          11600,
          11601,
          11602,
          13388,
          13435,
          13436,
          14031);

  private DriverFailures() {}

  /** Whether the server undid a transaction that may well succeed at once, as after a conflict. */
  static boolean isConflict(MongoException failure) {
    return failure instanceof MongoServerException
        && failure.hasErrorLabel(MongoException.TRANSIENT_TRANSACTION_ERROR_LABEL);
  }

  static boolean isRefusedLogin(MongoException failure) {
    return failure.getCode() == UNAUTHORIZED
        || (failure instanceof MongoSecurityException
            && !(failure.getCause() instanceof MongoSocketException));
  }

  /** An {@link Outage}, or the failure itself where the server refused this very work. */
  static RuntimeException translate(MongoException failure) {
    return isOutage(failure)
        ? new Outage(
            "MongoDB is out: "
                + failure.getClass().getSimpleName()
                + (failure.getCode() > 0 ? ", code " + failure.getCode() : ""))
        : failure;
  }

  private static boolean isOutage(MongoException failure) {
    if (!(failure instanceof MongoServerException) || !failure.getErrorLabels().isEmpty()) {
      return true;
    }
    if (failure instanceof MongoBulkWriteException bulk) {
      return bulk.getWriteErrors().stream().allMatch(error -> OUTAGES.contains(error.getCode()));
    }
    return OUTAGES.contains(failure.getCode());
  }
}
