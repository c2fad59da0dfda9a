package dev.turnbook.query.export;

import dev.turnbook.query.conversation.ConversationSummary;
import dev.turnbook.query.conversation.Detail;
import dev.turnbook.query.conversation.ScannedConversation;
import dev.turnbook.query.conversation.search.Passage;
import dev.turnbook.query.figures.facts.ImportedTurn;
import dev.turnbook.reader.shape.Piece;
import dev.turnbook.reader.shape.ToolOutputs;
import dev.turnbook.shared.json.ExactJson;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A row of the table "messages". */
record MessageRow(
    ConversationSummary chat,
    long index,
    @Nullable Long turn,
    JsonNode message,
    List<ToolError> toolErrors) {

  /**
   * A tool's result that is an error.
   *
   * @param name of the tool, where the conversation shows it
   */
  record ToolError(@Nullable String id, @Nullable String name, String error) {}

  static TableLayout<MessageRow> layout() {
    return TableLayout.of(MessageRow::allOf, MessageRow::chat)
        .with(
            List.of(
                Column.integer("message_index", MessageRow::index),
                Column.integer("turn_index", MessageRow::turn),
                Column.text(
                    "role", row -> row.message.path("role").asString().toLowerCase(Locale.ROOT)),
                Column.time("sent_at", row -> ImportedTurn.timeOf(row.message).orElse(null)),
                Column.text("text", MessageRow::words),
                Column.json("parts", row -> row.message.path("parts")),
                Column.json("tool_errors", MessageRow::toolErrors)));
  }

  private static List<MessageRow> allOf(ScannedConversation chat) {
    Map<Integer, Long> turnOfMessage = new HashMap<>();
    for (TurnRow row : TurnRow.allOf(chat, Detail.OUTLINE)) {
      row.turn().messageIndexes().forEach(index -> turnOfMessage.putIfAbsent(index, row.index()));
    }
    List<MessageRow> rows = new ArrayList<>();
    Map<String, String> toolOfCall = new HashMap<>();
    for (JsonNode message : ExactJson.stored(chat.view().messages().json())) {
      int index = rows.size();
      rows.add(
          new MessageRow(
              chat.summary(),
              index,
              turnOfMessage.get(index),
              message,
              toolErrorsIn(message, toolOfCall)));
    }
    return rows;
  }

  /** Adds the message's tool calls to {@code toolOfCall}, by their ids, for later results. */
  private static List<ToolError> toolErrorsIn(JsonNode message, Map<String, String> toolOfCall) {
    List<ToolError> errors = new ArrayList<>();
    for (JsonNode part : message.path("parts")) {
      String type = part.path("type").asString("");
      String id = part.path("id").asString("");
      String name = part.path("name").stringValue(null);
      if (type.equals("tool_call") && name != null) {
        toolOfCall.put(id, name);
      } else if (type.equals("tool_call_response")) {
        Piece.ToolResult result = ToolOutputs.ofPart(part);
        String error = result.error();
        if (error != null) {
          errors.add(new ToolError(result.id(), toolOfCall.getOrDefault(id, name), error));
        }
      }
    }
    return errors;
  }

  private @Nullable String words() {
    List<String> texts = Passage.textsOf(message);
    return texts.isEmpty() ? null : String.join("\n", texts);
  }
}
