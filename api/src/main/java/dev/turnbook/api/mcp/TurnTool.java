package dev.turnbook.api.mcp;

import dev.turnbook.query.conversation.TurnView;
import dev.turnbook.query.conversation.Window;
import dev.turnbook.query.conversation.WindowAnchor;
import dev.turnbook.query.conversation.WindowReader;
import dev.turnbook.shared.failure.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.context.annotation.Lazy;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads how one reply was produced. */
@Component
@Lazy
record TurnTool(WindowReader windows) implements Toolset {
  private static final Pattern CURSOR = Pattern.compile("step\\.(\\d{1,9})");

  @Override
  public List<Tool> tools() {
    return List.of(
        new Tool(
            "read_turn",
            "Read a turn's steps",
            Tool.Kind.READ,
            """
            Reads how one reply was produced: its model calls, tool calls and other steps in time \
            order, each with input, output, error, tokens and duration. The first page also has \
            the turn's words, scores and signals. Name the turn by turn, or else by traceId.\
            """,
            List.of(
                Parameter.CONVERSATION_ID,
                Parameter.text("turn", "The turn of an outline in read_conversation."),
                Parameter.text("traceId", "A trace of the turn, as list_failures gives it."),
                Parameter.text(
                    "spanId",
                    "With traceId: a step of the turn. Without it you get the trace's first turn."),
                Parameter.CURSOR),
            this::read));
  }

  /** The items that a place in a turn counts in: the turn without its steps, then each step. */
  List<JsonNode> parts(String workspace, ValueLocation place) {
    Window.Entry entry = entry(workspace, place.conversationId(), place.key());
    TurnView turn = turn(entry);
    return Stream.concat(
            Stream.of(withoutSteps(turn, entry)), turn.steps().stream().map(AnswerBudget::tree))
        .toList();
  }

  private ObjectNode read(ToolRequest request) {
    String id = request.conversationId();
    Window.Entry entry = entry(request, id);
    TurnView turn = turn(entry);
    int first = request.cursor(CURSOR).map(parts -> Integer.parseInt(parts.group(1))).orElse(0);
    int count = turn.steps().size();
    ObjectNode preamble = AnswerBudget.object().put("turn", entry.cursor()).put("stepCount", count);
    if (first == 0) {
      preamble.set("summary", fit(withoutSteps(turn, entry), id, entry, 0));
    }
    List<JsonNode> steps =
        AnswerBudget.fitting(
            preamble,
            count - first,
            i -> fit(AnswerBudget.tree(turn.steps().get(first + i)), id, entry, 1 + first + i));
    int next = first + steps.size();
    return AnswerBudget.page(preamble, "steps", steps, next < count ? "step." + next : null);
  }

  private Window.Entry entry(ToolRequest request, String id) {
    if (request.find("turn").isPresent() == request.find("traceId").isPresent()) {
      throw Refusal.invalid("Give either turn or traceId");
    }
    if (request.find("turn").isPresent()) {
      return entry(request.workspace(), id, request.get("turn"));
    }
    String traceId =
        request.arguments().matching("traceId", "[0-9a-fA-F]{32}", "32 hex digits").orElseThrow();
    return windows
        .read(
            request.workspace(),
            id,
            WindowAnchor.at(traceId, request.find("spanId").orElse(null)),
            1)
        .entries()
        .stream()
        .findFirst()
        .orElseThrow(TurnTool::noSuchTurn);
  }

  private Window.Entry entry(String workspace, String id, String cursor) {
    WindowAnchor anchor;
    try {
      anchor = WindowAnchor.parse(cursor);
    } catch (Refusal notACursor) {
      throw noSuchTurn();
    }
    // A window starts at the nearest entry if the one asked for is gone.
    return windows.read(workspace, id, anchor, 1).entries().stream()
        .filter(entry -> entry.cursor().equals(cursor))
        .findFirst()
        .orElseThrow(TurnTool::noSuchTurn);
  }

  private static TurnView turn(Window.Entry entry) {
    return Optional.ofNullable(entry.turn()).orElseThrow(TurnTool::noSuchTurn);
  }

  private static Refusal noSuchTurn() {
    return Refusal.notFound(
        "The conversation has no such turn. Call read_conversation for its turns as they are now");
  }

  /** Message indexes are left out, since pages of messages are not numbered. */
  private static JsonNode withoutSteps(TurnView turn, Window.Entry entry) {
    return ConversationTools.withSignals(
        AnswerBudget.tree(turn).remove(List.of("steps", "messageIndexes")), entry);
  }

  private static JsonNode fit(JsonNode part, String id, Window.Entry entry, int index) {
    return Shortener.fit(
        part,
        AnswerBudget.ITEM_BYTES,
        ValueLocation.item(ValueLocation.Source.TURN, id, entry.cursor(), index));
  }
}
