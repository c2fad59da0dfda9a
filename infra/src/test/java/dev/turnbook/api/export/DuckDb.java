package dev.turnbook.api.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.query.export.ExportTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Stream;

/** An embedded DuckDB that never downloads an extension. */
final class DuckDb implements AutoCloseable {
  private final Connection connection;

  /** In memory. */
  DuckDb() throws SQLException {
    this("");
  }

  DuckDb(String file) throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    settings.setProperty("threads", "1");
    connection = DriverManager.getConnection("jdbc:duckdb:" + file, settings);
  }

  /** Exports every table of a workspace's conversations, and loads each under its own name. */
  static DuckDb ofExport(Api api, Path folder) throws IOException, SQLException {
    DuckDb loaded = new DuckDb();
    for (String table : conversationTables()) {
      Api.Reply reply = api.get("/export?format=parquet&table=" + table);
      assertThat(reply.status()).as(reply::text).isEqualTo(200);
      Path file = Files.write(folder.resolve(table + ".parquet"), reply.body());
      loaded.execute("CREATE TABLE %s AS FROM '%s'".formatted(table, file));
    }
    return loaded;
  }

  static List<String> conversationTables() {
    return Stream.of(ExportTable.values())
        .filter(table -> table != ExportTable.CHANGES && table != ExportTable.ISSUES)
        .map(ExportTable::label)
        .toList();
  }

  void execute(String script) throws SQLException {
    try (var statement = connection.createStatement()) {
      statement.execute(script);
    }
  }

  /** The first column of the answer. */
  List<String> texts(String sql) throws SQLException {
    try (var statement = connection.createStatement();
        var rows = statement.executeQuery(sql)) {
      List<String> values = new ArrayList<>();
      while (rows.next()) {
        values.add(rows.getString(1));
      }
      return values;
    }
  }

  /** The second column of the answer, by its first. */
  Map<String, Double> numbers(String sql, String... parameters) throws SQLException {
    try (var statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setString(i + 1, parameters[i]);
      }
      try (var rows = statement.executeQuery()) {
        Map<String, Double> numbers = new TreeMap<>();
        while (rows.next()) {
          numbers.put(rows.getString(1), rows.getDouble(2));
        }
        return numbers;
      }
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
