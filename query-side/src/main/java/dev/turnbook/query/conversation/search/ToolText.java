package dev.turnbook.query.conversation.search;

import dev.turnbook.query.figures.facts.GroupKeys;
import dev.turnbook.reader.shape.Piece;
import dev.turnbook.reader.shape.ToolOutputs;
import dev.turnbook.reader.turn.Step;
import dev.turnbook.reader.turn.Turn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/**
 * A step's error or a tool's result, as search reads it.
 *
 * @param name of the tool or step
 */
public record ToolText(Kind kind, String name, String text) {
  /** Results can be whole files, so only the start of each is searched. */
  private static final int MAX_CHARS = 10_000;

  /** For all of one turn or transcript. It leaves room for words in an indexed {@link Passage}. */
  private static final int MAX_TOTAL_CHARS = 400_000;

  private static final String UNNAMED = "a tool";

  /** Which of the two it is. */
  public enum Kind {
    ERROR,
    RESULT
  }

  /** Takes a turn that has its steps' values. */
  public static List<ToolText> of(Turn turn) {
    Gatherer texts = new Gatherer();
    for (Step step : turn.steps()) {
      if (step.error() != null) {
        texts.add(Kind.ERROR, step.name(), StringNode.valueOf(step.error()));
      }
      if (step.kind() == Step.Kind.TOOL) {
        texts.add(Kind.RESULT, step.name(), step.output());
      }
    }
    return texts.gathered;
  }

  /** Takes an array of messages in the import format. */
  public static List<ToolText> ofMessages(JsonNode messages) {
    Gatherer texts = new Gatherer();
    Map<String, String> namesById = new HashMap<>();
    for (JsonNode message : messages) {
      for (JsonNode part : message.path("parts")) {
        String id = part.path("id").asString("");
        switch (part.path("type").asString("")) {
          case "tool_call" -> namesById.put(id, part.path("name").asString(UNNAMED));
          case "tool_call_response" -> {
            Piece.ToolResult result = ToolOutputs.ofPart(part);
            texts.add(
                result.failed() ? Kind.ERROR : Kind.RESULT,
                namesById.getOrDefault(id, part.path("name").asString(UNNAMED)),
                result.value());
          }
          default -> {}
        }
      }
    }
    return texts.gathered;
  }

  /** What a snippet of this text begins with. */
  public String heading() {
    return (kind == Kind.ERROR ? "Error of " : "Result of ") + GroupKeys.shortened(name) + ": ";
  }

  /** Writes values as plain text, since JSON's escapes would glue an n to the word after a line. */
  private static final class Gatherer {
    private final List<ToolText> gathered = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();
    private int charsLeft = MAX_TOTAL_CHARS;

    void add(Kind kind, String name, JsonNode value) {
      text.setLength(0);
      if (!value.isNull()) {
        write(value);
      }
      if (!text.isEmpty()) {
        if (Character.isHighSurrogate(text.charAt(text.length() - 1))) {
          text.setLength(text.length() - 1);
        }
        gathered.add(new ToolText(kind, name, text.toString()));
        charsLeft -= text.length();
      }
    }

    private void write(JsonNode value) {
      String separator = "";
      if (value.isObject()) {
        for (var fields = value.properties().iterator(); fields.hasNext() && room() > 0; ) {
          Map.Entry<String, JsonNode> field = fields.next();
          append(separator);
          append(field.getKey());
          append(": ");
          write(field.getValue());
          separator = ", ";
        }
      } else if (value.isArray()) {
        for (int i = 0; i < value.size() && room() > 0; i++) {
          append(separator);
          write(value.path(i));
          separator = ", ";
        }
      } else {
        append(value.isNull() ? "null" : value.asString(""));
      }
    }

    private void append(String more) {
      if (more.length() <= room()) {
        text.append(more);
      } else {
        text.append(more, 0, room());
      }
    }

    private int room() {
      return Math.min(MAX_CHARS, charsLeft) - text.length();
    }
  }
}
