package dev.turnbook.reader.turn;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.shape.Piece;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.message.Message;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.StringNode;

/**
 * A key by which the mentions of one tool call are matched. Senders leave ids out, and some use the
 * same id every time, so a tool call is filed under several keys and sought by the most exact
 * first. Tool calls with different ids match only by {@link #ofArguments}, the last resort.
 */
record ToolCallKey(Match match, String label, JsonNode arguments) {
  /** From the most exact to the least. */
  enum Match {
    ID_AND_ARGUMENTS,
    ID,
    ARGUMENTS,
    ARGUMENTS_WITHOUT_ID,
    NAME,
    NAME_WITHOUT_ID,
    /** Any tool call made for this question. It serves a result that names no tool call. */
    QUESTION,
    /**
     * A tool call that the sender left out of a model's output. It is known by the question and the
     * words said beside it.
     */
    UNSEEN
  }

  private static final JsonNode ANY = NullNode.getInstance();

  /** All the keys under which a tool call is filed. */
  static List<ToolCallKey> forFiling(Piece.ToolCall call) {
    ToolCallKey byArguments = ofArguments(call);
    ToolCallKey byName = ofName(call);
    String id = call.id();
    return id == null
        ? List.of(byArguments, byName, argumentsWithoutId(call), nameWithoutId(call))
        : List.of(byArguments, byName, exact(id, call), ofId(id));
  }

  /** The keys by which a message history finds the tool call that it repeats. */
  static List<ToolCallKey> ofMention(Piece.ToolCall call) {
    String id = call.id();
    return id == null
        ? List.of(ofArguments(call))
        : List.of(exact(id, call), ofId(id), argumentsWithoutId(call));
  }

  /**
   * The keys by which a tool's span finds its tool call. They end with the name alone, since
   * frameworks drop or reshape the arguments.
   */
  static List<ToolCallKey> ofRun(Piece.ToolCall call) {
    List<ToolCallKey> keys = new ArrayList<>(ofMention(call));
    keys.add(call.id() == null ? ofName(call) : nameWithoutId(call));
    return keys;
  }

  static ToolCallKey exact(String id, Piece.ToolCall call) {
    return new ToolCallKey(Match.ID_AND_ARGUMENTS, id + " " + call.name(), call.arguments());
  }

  static ToolCallKey ofArguments(Piece.ToolCall call) {
    return new ToolCallKey(Match.ARGUMENTS, call.name(), comparableArguments(call));
  }

  static ToolCallKey ofName(Piece.ToolCall call) {
    return new ToolCallKey(Match.NAME, call.name(), ANY);
  }

  static ToolCallKey ofId(String id) {
    return new ToolCallKey(Match.ID, id, ANY);
  }

  static ToolCallKey ofQuestion(@Nullable Message question) {
    return new ToolCallKey(Match.QUESTION, text(question), ANY);
  }

  static ToolCallKey unseen(@Nullable Message question, String wordsBeside) {
    return new ToolCallKey(Match.UNSEEN, text(question), StringNode.valueOf(wordsBeside));
  }

  static String text(@Nullable Message message) {
    return message == null ? "" : requireNonNullElse(message.text(), "");
  }

  /** The arguments for comparing: a lone argument loses its key, as frameworks drop that too. */
  private static JsonNode comparableArguments(Piece.ToolCall call) {
    JsonNode arguments = call.arguments();
    return arguments.isObject() && arguments.size() == 1 ? arguments.iterator().next() : arguments;
  }

  private static ToolCallKey argumentsWithoutId(Piece.ToolCall call) {
    return new ToolCallKey(Match.ARGUMENTS_WITHOUT_ID, call.name(), comparableArguments(call));
  }

  private static ToolCallKey nameWithoutId(Piece.ToolCall call) {
    return new ToolCallKey(Match.NAME_WITHOUT_ID, call.name(), ANY);
  }

  /** A short hash of the key, which a {@link TurnLink} can hold without holding user text. */
  String digest() {
    byte[] json =
        Json.SORTED.writeValueAsBytes(
            JsonNodeFactory.instance.arrayNode().add(match.name()).add(label).add(arguments));
    return HexFormat.of().toHexDigits(UUID.nameUUIDFromBytes(json).getLeastSignificantBits());
  }
}
