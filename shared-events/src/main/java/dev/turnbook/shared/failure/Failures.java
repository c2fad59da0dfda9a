package dev.turnbook.shared.failure;

import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells an outage of a store, which is worth a retry, from a fault in the item being worked on.
 * Also describes either for the server's log.
 */
public final class Failures {
  /** SQLite's BUSY, LOCKED, NOMEM, READONLY, IOERR, FULL and CANTOPEN. */
  private static final Set<Integer> SQLITE_OUTAGES = Set.of(5, 6, 7, 8, 10, 13, 14);

  /**
   * PostgreSQL's lost connection, read-only standby, idle timeout, deadlock, lack of resources,
   * lock timeout, shutdown and I/O error.
   */
  private static final Pattern POSTGRES_OUTAGES =
      Pattern.compile("08...|25006|25P03|40...|53...|55P03|57...|58...");

  private Failures() {}

  /**
   * Runs work on one item, and returns the cause if the item made it fail. An outage is rethrown.
   */
  public static Optional<String> attempt(Runnable work) {
    try {
      work.run();
      return Optional.empty();
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
      if (isOutage(e)) {
        throw e;
      }
      return Optional.of(describe(e));
    }
  }

  /** Whether the same work can succeed later, unchanged. */
  public static boolean isOutage(Throwable failure) {
    return outage(failure).isPresent();
  }

  /**
   * Describes a failure for the server's log. Only an outage keeps its message. Other messages can
   * quote users' text, so the exception's class and stack frames are given instead.
   */
  public static String describe(Throwable failure) {
    Optional<Throwable> outage = outage(failure);
    if (outage.isPresent()) {
      return String.valueOf(outage.get().getMessage());
    }
    Throwable root = causes(failure).reduce(failure, (outer, inner) -> inner);
    return root.getClass().getName()
        + Arrays.stream(root.getStackTrace())
            .filter(frame -> frame.getClassName().startsWith("dev.turnbook."))
            .limit(3)
            .map(frame -> " at " + frame)
            .collect(Collectors.joining());
  }

  private static Optional<Throwable> outage(Throwable failure) {
    return causes(failure)
        .filter(
            cause ->
                cause instanceof Outage || (cause instanceof SQLException sql && isOutageCode(sql)))
        .findFirst();
  }

  private static boolean isOutageCode(SQLException failure) {
    return failure instanceof SQLTransientException
        || SQLITE_OUTAGES.contains(failure.getErrorCode())
        || POSTGRES_OUTAGES.matcher(String.valueOf(failure.getSQLState())).matches();
  }

  private static Stream<Throwable> causes(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(32);
  }
}
