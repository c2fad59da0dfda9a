package dev.turnbook.api.mcp;

import dev.turnbook.shared.failure.Refusal;
import java.util.List;
import org.springframework.context.annotation.Lazy;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads a value that an answer had to cut. */
@Component
@Lazy
record ValueTool(ConversationTools conversations, TurnTool turns, HistoryTools history)
    implements Toolset {

  @Override
  public List<Tool> tools() {
    return List.of(
        new Tool(
            "read_value",
            "Read a long value",
            Tool.Kind.READ,
            """
            Reads, piece by piece, a value that another answer showed as {"cut": true, ...}: a \
            long message, a step's input or output, or metadata. A string comes as its text, and \
            anything else as JSON text. Repeat with nextOffset until that is null.\
            """,
            List.of(
                Parameter.text("ref", "The ref of the cut value.").needed(),
                Parameter.of(
                        "offset",
                        "integer",
                        "Where the piece starts: nextOffset, or any place up to the value's length.")
                    .with("minimum", 0)
                    .with("default", 0)),
            this::read));
  }

  private ObjectNode read(ToolRequest request) {
    CutValueRef ref = CutValueRef.parse(request.get("ref"));
    ValueLocation place = ref.place();
    String text =
        place
            .in(items(request.workspace(), place))
            .map(Shortener::text)
            .filter(found -> CutValueRef.to(place, found).equals(ref))
            .orElseThrow(
                () ->
                    new Refusal(
                        Refusal.Reason.STALE,
                        "The value has changed. Repeat the call that gave this ref"));
    request.disclosure().conversation(place.conversationId());
    int offset = request.integer("offset", 0, text.length(), 0);
    String piece =
        AnswerSizes.startOf(
            text.substring(offset), AnswerBudget.MAX_BYTES - AnswerBudget.FRAME_BYTES);
    int end = offset + piece.length();
    return AnswerBudget.object()
        .put("length", text.length())
        .put("offset", offset)
        .put("text", piece)
        .put("nextOffset", end < text.length() ? Integer.valueOf(end) : null);
  }

  private List<JsonNode> items(String workspace, ValueLocation place) {
    return switch (place.source()) {
      case SUMMARY -> conversations.summary(workspace, place);
      case ENTRY -> conversations.entry(workspace, place);
      case TURN -> turns.parts(workspace, place);
      case DIFF -> history.changes(workspace, place);
    };
  }
}
