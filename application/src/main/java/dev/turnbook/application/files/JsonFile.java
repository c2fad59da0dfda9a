package dev.turnbook.application.files;

import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.shared.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.JacksonIOException;

/**
 * Streams the entries of a JSON file: objects one after another, as in JSON Lines, or in arrays.
 * Each is parsed alone, so a broken entry does not affect the others.
 */
public final class JsonFile {
  private final FileText text;
  private final RecordSink sink;

  /** Whether an array of messages is one entry. */
  private final boolean ofChats;

  private boolean inArray;
  private boolean afterComma;
  private long items;

  /** Whether what was read last calls for a closing bracket, which a file that was cut lacks. */
  private boolean awaitsClose;

  private String usualName = "";
  private long usualIndent = -1;

  private JsonFile(InputStream in, RecordSink sink, boolean ofChats) throws IOException {
    this.text = new FileText(in);
    this.sink = sink;
    this.ofChats = ofChats;
  }

  public static void read(Path file, RecordSink sink) throws IOException {
    try (InputStream in = InputFiles.open(file)) {
      read(in, sink);
    }
  }

  public static void read(InputStream in, RecordSink sink) throws IOException {
    new JsonFile(in, sink, false).readAll();
  }

  static void readChats(InputStream in, RecordSink sink) throws IOException {
    new JsonFile(in, sink, true).readAll();
  }

  private void readAll() throws IOException {
    long lastLine = 1;
    for (text.skip(text.pastBlanks(0));
        text.peek(0) != FileText.END;
        text.skip(text.pastBlanks(0))) {
      int next = text.peek(0);
      if (next == ',') {
        afterComma = true;
        text.skip(1);
      } else if (next == ']' || (next == '[' && !opensMessages() && opensArray())) {
        inArray = next == '[';
        awaitsClose = inArray;
        items = 0;
        usualIndent = -1;
        text.skip(1);
      } else {
        readEntry();
      }
      lastLine = text.line();
    }
    if (awaitsClose) {
      sink.unreadable(":" + lastLine, "The file ends inside its array, so entries may be missing");
    }
  }

  /**
   * Whether the bracket opens an array of entries. A line such as {@code [WARN] retrying} does not.
   */
  private boolean opensArray() throws IOException {
    int first = text.pastBlanks(1);
    int ahead = 1;
    while (!FileText.isLineEnd(text.peek(ahead)) && "{]".indexOf(text.peek(ahead)) < 0) {
      ahead++;
    }
    return ahead <= first || text.peek(ahead) == '{';
  }

  /**
   * Whether the bracket opens one chat's messages. Only the first item is read, so that an array of
   * chats is still streamed.
   */
  private boolean opensMessages() throws IOException {
    if (!ofChats || text.peek(0) != '[') {
      return false;
    }
    boolean hasRole = false;
    try (JsonParser json = Json.INPUT.createParser(text.ahead())) {
      json.nextToken();
      if (json.nextToken() == JsonToken.START_OBJECT) {
        for (String name = json.nextName(); name != null; name = json.nextName()) {
          if (name.equals("messages")) {
            return false;
          }
          hasRole |= name.equals("role");
          json.nextToken();
          json.skipChildren();
        }
      }
      return hasRole;
    } catch (JacksonIOException e) {
      throw e.getCause();
    } catch (JacksonException broken) {
      return hasRole;
    }
  }

  private void readEntry() throws IOException {
    items++;
    // Where entries are on one line, the line's number does not tell them apart.
    String place =
        ":" + text.line() + (inArray && !text.isAtLineStart() ? " (item " + items + ')' : "");
    boolean isListed = inArray && (afterComma || items == 1);
    afterComma = false;
    awaitsClose = false;
    if (text.peek(0) != '{' && !opensMessages()) {
      long line = text.line();
      sink.unreadable(place, "Not a JSON object" + extent(line, skipBroken()));
      return;
    }
    byte[] record;
    try {
      record = parse();
    } catch (JacksonIOException e) {
      throw e.getCause();
    } catch (JacksonException e) {
      refuse(place, e);
      return;
    }
    awaitsClose = isListed;
    sink.accept(new FileRecord(place, OtlpEncoding.JSON, record));
  }

  /** Copies the entry, with numbers as they are spelled, and moves past it if it is valid. */
  private byte[] parse() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonParser json = Json.INPUT.createParser(text.ahead());
        JsonGenerator out = Json.OWN.createGenerator(bytes)) {
      do {
        if (json.nextToken().isNumeric()) {
          out.writeNumber(json.getString());
        } else {
          out.copyCurrentEvent(json);
        }
      } while (!out.streamWriteContext().inRoot());
      usualName = BrokenEntry.firstName(text);
      usualIndent = text.indent();
      text.skip((int) json.currentLocation().getCharOffset());
    }
    return bytes.toByteArray();
  }

  private void refuse(String place, JacksonException failure) throws IOException {
    long line = text.line();
    String cause = Json.explain(failure, line - 1, text.column());
    TokenStreamLocation at = failure.getLocation();
    long failedLine = at == null ? line : line - 1 + at.getLineNr();
    if (at != null
        && at.getCharOffset() >= 0
        && text.peek((int) at.getCharOffset()) == FileText.UNDECODABLE) {
      cause = "line %d has bytes that are not UTF-8".formatted(failedLine);
    }
    long lastLine = skipBroken();
    sink.unreadable(
        place,
        "Not valid JSON: "
            + (failedLine > lastLine ? "it ends before its brackets are closed" : cause)
            + extent(line, lastLine));
  }

  private long skipBroken() throws IOException {
    return new BrokenEntry(text, inArray, opensMessages(), usualName, usualIndent).skip();
  }

  private String extent(long firstLine, long lastLine) throws IOException {
    if (inArray && text.peek(text.pastBlanks(0)) == FileText.END) {
      return "; nothing after it was read";
    }
    return lastLine > firstLine ? "; skipped lines %d to %d".formatted(firstLine, lastLine) : "";
  }
}
