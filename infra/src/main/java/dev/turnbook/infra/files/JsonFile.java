package dev.turnbook.infra.files;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.shared.json.Json;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.springframework.core.io.InputStreamSource;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.databind.json.JsonMapper;

/**
 * Streams the records of a JSON file: values one after another, as in JSON Lines, or the items of
 * an array. After broken JSON it goes on at the next line that opens an object.
 */
public final class JsonFile {
  /** The lowest byte that a byte order mark begins with. */
  private static final int FIRST_OF_MARK = 0xEF;

  private static final JsonMapper UTF_8_ONLY =
      new JsonMapper(
          Json.INPUT
              .tokenStreamFactory()
              .rebuild()
              .disable(TokenStreamFactory.Feature.CHARSET_DETECTION)
              .build());

  private final InputStreamSource file;

  /** A pipe cannot be read again from after a break. */
  private final boolean opensAgain;

  private final RecordSink sink;

  /** Where the current parser began, or the next one will. */
  private long startOffset;

  private long linesBefore;
  private boolean inArray;

  private JsonFile(InputStreamSource file, boolean opensAgain, RecordSink sink) {
    this.file = file;
    this.opensAgain = opensAgain;
    this.sink = sink;
  }

  public static void read(Path file, RecordSink sink) throws IOException {
    new JsonFile(() -> InputFiles.open(file), Files.isRegularFile(file), sink).readAll();
  }

  public static void read(byte[] content, RecordSink sink) throws IOException {
    new JsonFile(() -> new ByteArrayInputStream(content), true, sink).readAll();
  }

  private void readAll() throws IOException {
    Optional<Break> broken = readOn();
    while (broken.isPresent() && skipPast(broken.get())) {
      broken = readOn();
    }
  }

  /**
   * Broken JSON.
   *
   * @param offset of the record that it is in; negative in a file that is not UTF-8
   */
  private record Break(long offset, long line, String cause) {}

  private Optional<Break> readOn() throws IOException {
    try (InputStream in = file.getInputStream()) {
      if (startOffset > 0) {
        in.skipNBytes(startOffset);
      }
      TokenStreamLocation recordStart = null;
      // Reading goes on inside the array that the break was in.
      byte[] opening = inArray ? new byte[] {'['} : new byte[0];
      try (JsonParser json =
          parser(new SequenceInputStream(new ByteArrayInputStream(opening), in))) {
        int items = 0;
        for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
          if (token == JsonToken.START_ARRAY && json.streamReadContext().getParent().inRoot()) {
            items = 0;
            inArray = true;
          } else if (token == JsonToken.END_ARRAY) {
            inArray = false;
          } else {
            recordStart = json.currentTokenLocation();
            byte[] record = copy(json);
            String item = inArray && startOffset == 0 ? " (item " + ++items + ')' : "";
            sink.accept(
                new FileRecord(
                    ":" + (linesBefore + recordStart.getLineNr()) + item,
                    OtlpEncoding.JSON,
                    record));
            recordStart = null;
          }
        }
        return Optional.empty();
      } catch (JacksonIOException e) {
        if (e.getCause() instanceof CharConversionException cause) {
          return Optional.of(new Break(-1, 1, String.valueOf(cause.getMessage())));
        }
        throw e.getCause();
      } catch (JacksonException e) {
        TokenStreamLocation at =
            requireNonNullElse(
                recordStart, requireNonNullElse(e.getLocation(), TokenStreamLocation.NA));
        long offset = at.getByteOffset();
        return Optional.of(
            new Break(
                offset < 0 ? -1 : startOffset + Math.max(0, offset - opening.length),
                linesBefore + at.getLineNr(),
                Json.explain(e, linesBefore)));
      }
    }
  }

  /** Only a byte order mark names another encoding. Jackson would also guess one from zeros. */
  private static JsonParser parser(InputStream bytes) throws IOException {
    var in = new PushbackInputStream(bytes);
    int first = in.read();
    if (first >= 0) {
      in.unread(first);
    }
    return (first >= FIRST_OF_MARK ? Json.INPUT : UTF_8_ONLY).createParser(in);
  }

  /** Reports the break, and says whether a record follows it. */
  private boolean skipPast(Break broken) throws IOException {
    long line = broken.line;
    boolean found = false;
    if (broken.offset >= 0 && opensAgain) {
      try (InputStream in = new BufferedInputStream(file.getInputStream())) {
        in.skipNBytes(broken.offset);
        startOffset = broken.offset;
        for (int last = 0, next = in.read(); next >= 0; last = next, next = in.read()) {
          if (last == '\n' && next == '{') {
            found = true;
            break;
          }
          line += next == '\n' ? 1 : 0;
          startOffset++;
        }
      }
    }
    linesBefore = line - 1;
    String skipped =
        !found
            ? "; nothing after it was read"
            : line > broken.line + 1 ? "; skipped to line " + line : "";
    sink.unreadable(":" + broken.line, "Not valid JSON: " + broken.cause + skipped);
    return found;
  }

  /** Copies the value at the parser, with numbers as they are spelled. */
  private static byte[] copy(JsonParser json) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator out = Json.OWN.createGenerator(bytes)) {
      do {
        if (json.currentToken().isNumeric()) {
          out.writeNumber(json.getString());
        } else {
          out.copyCurrentEvent(json);
        }
      } while (!out.streamWriteContext().inRoot() && json.nextToken() != null);
    }
    return bytes.toByteArray();
  }
}
