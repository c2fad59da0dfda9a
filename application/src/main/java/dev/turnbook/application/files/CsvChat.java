package dev.turnbook.application.files;

import dev.turnbook.reader.label.Label;
import dev.turnbook.shared.json.Json;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The rows of one chat in a CSV file. {@link #asImport} makes an import's body of them. */
record CsvChat(String id, List<MessageRow> rows) {

  /**
   * A row with its speaker and time. A row with both a question and its answer counts as the
   * user's.
   */
  record MessageRow(CsvTable.Row row, Speaker speaker, @Nullable Instant time) {}

  String place() {
    return rows.get(0).row.place();
  }

  byte[] asImport(CsvColumns columns, CsvOrder order) {
    List<MessageRow> ordered = order.of(this);
    ObjectNode body = Json.OWN.createObjectNode().put("externalId", id).put("format", "openai");
    Map<String, Integer> varying = new LinkedHashMap<>();
    columns
        .others()
        .forEach(
            (name, index) -> {
              List<String> values =
                  ordered.stream()
                      .sorted(Comparator.comparing(MessageRow::speaker))
                      .map(each -> each.row.cell(index))
                      .distinct()
                      .toList();
              values.stream()
                  .filter(value -> !value.isEmpty())
                  .findFirst()
                  .ifPresent(value -> label(body, name, value));
              if (values.size() > 1) {
                varying.put(name, index);
              } else if (!values.get(0).isEmpty()) {
                body.withObjectProperty("metadata").put(name, values.get(0));
              }
            });
    ArrayNode messages = body.putArray("messages");
    for (MessageRow each : ordered) {
      for (int i = 0; i < columns.text().size(); i++) {
        String text = each.row.text(columns.text().get(i));
        if (!columns.isPaired() || !text.isBlank()) {
          String role = (i == 0 ? each.speaker : Speaker.ASSISTANT).role();
          write(
              each, columns, varying, messages.addObject().put("role", role).put("content", text));
        }
      }
    }
    return Json.OWN.writeValueAsBytes(body);
  }

  /** Sets the label that a column such as "User ID" stands for, unless the label is set already. */
  private static void label(ObjectNode body, String header, String value) {
    String name = ColumnKind.plain(header).replace("customerid", "userid");
    for (Label label : Label.values()) {
      if (label.field().equalsIgnoreCase(name) && !body.has(label.field())) {
        body.put(label.field(), value);
      }
    }
  }

  private static void write(
      MessageRow messageRow, CsvColumns columns, Map<String, Integer> varying, ObjectNode message) {
    if (messageRow.time != null) {
      message.put("timestamp", messageRow.time.toString());
    }
    String word = messageRow.row.cell(columns.role()).strip();
    if (!word.isEmpty() && !word.equalsIgnoreCase(messageRow.speaker.role())) {
      message.put("name", word);
    }
    varying.forEach(
        (name, index) -> {
          if (!messageRow.row.cell(index).isEmpty()) {
            message.withObjectProperty("columns").put(name, messageRow.row.cell(index));
          }
        });
  }
}
