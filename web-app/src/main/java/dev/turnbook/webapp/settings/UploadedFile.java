package dev.turnbook.webapp.settings;

import dev.turnbook.application.files.FileRecord;
import dev.turnbook.application.files.ImportHints;
import dev.turnbook.application.files.RecordSink;
import dev.turnbook.application.files.TranscriptFile;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.webapp.page.Formats;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits an uploaded file as the command line does. It stays in memory, out of erasure's way. */
final class UploadedFile implements RecordSink {
  static final int MAX_TRANSCRIPTS = 1000;

  private final List<Entry> entries = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  /** A transcript's JSON, or why there is none at its place. */
  record Entry(String place, byte @Nullable [] json, @Nullable String cause) {}

  private UploadedFile() {}

  static UploadedFile split(String name, byte[] content, ImportHints hints) throws IOException {
    UploadedFile file = new UploadedFile();
    TranscriptFile.read(name, content, hints, file);
    if (file.entries.isEmpty()) {
      throw Refusal.invalid("The file holds no transcript");
    }
    return file;
  }

  List<Entry> entries() {
    return entries;
  }

  List<String> notes() {
    return notes;
  }

  @Override
  public void accept(FileRecord record) {
    add(record.place(), record.bytes(), null);
  }

  @Override
  public void unreadable(String place, String cause) {
    add(place, null, cause);
  }

  @Override
  public void note(String place, String remark) {
    notes.add(line(place) + ": " + remark);
  }

  private static String line(String place) {
    return "Line " + place.substring(1);
  }

  private void add(String place, byte @Nullable [] json, @Nullable String cause) {
    if (entries.size() == MAX_TRANSCRIPTS) {
      throw new Refusal(
          Refusal.Reason.TOO_LARGE,
          "The file holds more than %s. Split it, or use ./turnbook import"
              .formatted(Formats.count(MAX_TRANSCRIPTS, "transcript")));
    }
    entries.add(new Entry(line(place), json, cause));
  }
}
