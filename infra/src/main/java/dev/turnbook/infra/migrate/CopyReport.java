package dev.turnbook.infra.migrate;

import java.io.PrintWriter;
import java.time.Duration;

/** Says how far a copy has come, now and then and at its end. */
final class CopyReport {
  private static final Duration EVERY = Duration.ofSeconds(2);

  private final String what;
  private final long total;
  private final PrintWriter out;
  private long shownAtNanos = System.nanoTime();

  CopyReport(String what, long total, PrintWriter out) {
    this.what = what;
    this.total = total;
    this.out = out;
  }

  void show(long done) {
    if (System.nanoTime() - shownAtNanos > EVERY.toNanos()) {
      shownAtNanos = System.nanoTime();
      out.printf("%s: %d of %d%n", what, done, total);
    }
  }

  void finish() {
    if (total > 0) {
      out.printf("%s: all %d copied%n", what, total);
    }
  }
}
