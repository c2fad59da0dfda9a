package dev.turnbook.infra.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.mongodb.ConnectionString;
import com.mongodb.client.MongoClients;
import dev.turnbook.command.storage.payload.PayloadReader;
import dev.turnbook.infra.sqlite.SqliteFile;
import dev.turnbook.shared.payload.Compression;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bson.types.Binary;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Searches all that a server has stored: every file, column and document, packed or not. */
public record Everywhere(Path folder, Map<String, String> settings, TestServer server) {
  /**
   * Short and evenly spread, so that zstd stores it as it is and a file's raw bytes show it too.
   */
  public static String incompressible(long seed) {
    return new Random(seed)
        .ints(24, 0x4E00, 0x9FFF)
        .mapToObj(Character::toString)
        .collect(Collectors.joining());
  }

  public boolean holds(String text) {
    String bytes = new String(text.getBytes(UTF_8), StandardCharsets.ISO_8859_1);
    return Stream.of(files(folder), columns(), payloads(), documents())
        .flatMap(List::stream)
        .anyMatch(stored -> stored.contains(bytes));
  }

  /**
   * Each file's bytes, a character each. Closing a file drops this process's locks on it, which is
   * harmless with one process.
   */
  public static List<String> files(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      List<String> contents = new ArrayList<>();
      for (Path file : files.toList()) {
        try {
          contents.add(Files.readString(file, StandardCharsets.ISO_8859_1));
        } catch (NoSuchFileException gone) {
          return files(folder); // The server removed its access journal meanwhile.
        }
      }
      return contents;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whole, since a payload may be stored as its differences from another. */
  private List<String> payloads() {
    PayloadReader reader = server.component(PayloadReader.class);
    // Tests damage a payload by leaving it one byte.
    String undamaged = "SELECT id FROM payload WHERE length(data) > 1";
    return server.sql().sql(undamaged).query(Long.class).list().stream()
        .flatMap(id -> reader.find(id).stream())
        .map(payload -> new String(payload.bytes(), StandardCharsets.ISO_8859_1))
        .toList();
  }

  private List<String> columns() {
    List<String> values = new ArrayList<>();
    if (settings.containsKey("TURNBOOK_DATABASE_URL")) {
      addColumns(
          server.sql(), "SELECT tablename FROM pg_tables WHERE schemaname = 'public'", values);
    }
    for (File file : folder.toFile().listFiles((parent, name) -> name.endsWith(".db"))) {
      try (var database = SqliteFile.readOnly(file.toPath())) {
        addColumns(
            JdbcClient.create(database),
            "SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage > 0",
            values);
      }
    }
    return values;
  }

  private static void addColumns(JdbcClient sql, String tables, List<String> values) {
    for (String table : sql.sql(tables).query(String.class).list()) {
      sql.sql("SELECT * FROM " + table)
          .query()
          .listOfRows()
          .forEach(row -> row.values().forEach(value -> values.add(readable(value))));
    }
  }

  private List<String> documents() {
    List<String> values = new ArrayList<>();
    String uri = settings.get("TURNBOOK_MONGODB_URI");
    if (uri != null) {
      try (var client = MongoClients.create(uri)) {
        var database = client.getDatabase(new ConnectionString(uri).getDatabase());
        database
            .listCollectionNames()
            .forEach(
                name ->
                    database
                        .getCollection(name)
                        .find()
                        .forEach(
                            row ->
                                row.values()
                                    .forEach(
                                        value ->
                                            values.add(
                                                readable(
                                                    value instanceof Binary binary
                                                        ? binary.getData()
                                                        : value)))));
      }
    }
    return values;
  }

  private static String readable(Object value) {
    byte[] bytes = value instanceof byte[] stored ? stored : String.valueOf(value).getBytes(UTF_8);
    String plain = new String(bytes, StandardCharsets.ISO_8859_1);
    try {

      boolean packed = bytes.length > 4 && bytes[0] == Compression.FORMAT && bytes[1] == 0;
      return packed ? new String(Compression.unpack(bytes), StandardCharsets.ISO_8859_1) : plain;
    } catch (RuntimeException notPacked) {
      return plain;
    }
  }
}
