package dev.turnbook.application.files;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** A file of transcripts, in JSON or CSV. Each record that it gives is the body of an import. */
public final class TranscriptFile {
  private static final Pattern CSV_NAME = Pattern.compile("(?i)\\.(csv|tsv)(\\.gz)?$");
  private static final Pattern JSON_NAME = Pattern.compile("(?i)\\.(nd)?jsonl?(\\.gz)?$");
  private static final int START_BYTES = 1024;

  private TranscriptFile() {}

  public static void read(Path file, ImportHints hints, RecordSink sink) throws IOException {
    try (InputStream in = new BufferedInputStream(InputFiles.open(file))) {
      read(file.toString(), in, hints, sink);
    }
  }

  /** Reads content that is in memory. The name's extension tells CSV from JSON. */
  public static void read(String name, byte[] content, ImportHints hints, RecordSink sink)
      throws IOException {
    read(name, new ByteArrayInputStream(content), hints, sink);
  }

  private static void read(String name, InputStream in, ImportHints hints, RecordSink sink)
      throws IOException {
    if (CSV_NAME.matcher(name).find() || !(JSON_NAME.matcher(name).find() || startsAsJson(in))) {
      CsvTranscripts.read(in, hints, sink);
    } else {
      JsonFile.readChats(in, new JsonTranscripts(hints, sink));
    }
  }

  private static boolean startsAsJson(InputStream in) throws IOException {
    in.mark(START_BYTES);
    FileText start = new FileText(new ByteArrayInputStream(in.readNBytes(START_BYTES)));
    in.reset();
    int first = start.peek(start.pastBlanks(0));
    return first == '{' || first == '[' || first == FileText.END;
  }
}
