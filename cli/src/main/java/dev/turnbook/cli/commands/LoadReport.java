package dev.turnbook.cli.commands;

import dev.turnbook.application.files.FileRecord;
import dev.turnbook.application.files.RecordSink;
import dev.turnbook.application.terminal.Terminal;
import dev.turnbook.shared.failure.Refusal;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Reports each refusal with its file and line, and progress now and then. */
final class LoadReport {
  private static final Duration PROGRESS_EVERY = Duration.ofSeconds(2);

  private final PrintWriter out;
  private final PrintWriter err;
  private final Supplier<String> tally;
  private long refusals;
  private long reportedAtNanos = System.nanoTime();

  interface Reading {
    void into(RecordSink sink) throws IOException;
  }

  LoadReport(PrintWriter out, PrintWriter err, Supplier<String> tally) {
    this.out = out;
    this.err = err;
    this.tally = tally;
  }

  void load(Path file, Reading reading, Consumer<FileRecord> loader) {
    var sink =
        new RecordSink() {
          boolean isEmpty = true;

          @Override
          public void accept(FileRecord record) {
            isEmpty = false;
            try {
              loader.accept(record);
            } catch (Refusal refusal) {
              unreadable(record.place(), refusal.detail());
            }
            showProgress(file + record.place());
          }

          @Override
          public void unreadable(String place, String cause) {
            isEmpty = false;
            refusals++;
            err.printf("%s%s: %s%n", file, place, Terminal.inert(cause));
          }

          @Override
          public void note(String place, String remark) {
            err.printf("%s%s: note: %s%n", file, place, Terminal.inert(remark));
          }
        };
    try {
      reading.into(sink);
      if (sink.isEmpty) {
        sink.unreadable("", "The file holds nothing to load");
      }
    } catch (IOException e) {
      sink.unreadable(
          "",
          e instanceof NoSuchFileException
              ? "No such file"
              : "The file cannot be read: " + e.getMessage());
    }
  }

  void finish() {
    out.println(tally.get() + (isClean() ? "." : "; " + Terminal.count(refusals, "refusal") + '.'));
  }

  boolean isClean() {
    return refusals == 0;
  }

  private void showProgress(String place) {
    if (System.nanoTime() - reportedAtNanos > PROGRESS_EVERY.toNanos()) {
      reportedAtNanos = System.nanoTime();
      err.printf("%s so far, at %s%n", tally.get(), place);
    }
  }
}
