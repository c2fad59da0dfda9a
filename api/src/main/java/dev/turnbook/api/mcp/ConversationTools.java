package dev.turnbook.api.mcp;

import dev.turnbook.application.pull.ConversationLookup;
import dev.turnbook.query.conversation.SignalView;
import dev.turnbook.query.conversation.TurnView;
import dev.turnbook.query.conversation.Window;
import dev.turnbook.query.conversation.WindowAnchor;
import dev.turnbook.query.conversation.WindowReader;
import dev.turnbook.shared.json.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.springframework.context.annotation.Lazy;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The tools that read what was said in a conversation. */
@Component
@Lazy
record ConversationTools(ConversationLookup lookup, WindowReader windows) implements Toolset {
  private static final int ENTRIES = 40;

  /** A direction, a place between items (after so many of an entry's), and the layout. */
  private static final Pattern CURSOR = Pattern.compile("(on|back)\\.(\\d{1,9})\\.(\\w+)\\.(\\w+)");

  private record Item(String entry, int index, JsonNode value) {
    JsonNode fitted(String conversationId) {
      return Shortener.fit(
          value,
          AnswerBudget.ITEM_BYTES,
          ValueLocation.item(ValueLocation.Source.ENTRY, conversationId, entry, index));
    }

    String cursor(String direction, Window window) {
      return direction + '.' + index + '.' + entry + '.' + window.layout();
    }
  }

  @Override
  public List<Tool> tools() {
    return List.of(
        new Tool(
            "find_conversation",
            "Find a conversation by its chat id",
            Tool.Kind.LOOKUP,
            """
            Finds a conversation by the id that the agent's own system gave the chat, and answers \
            with its first page, as read_conversation does. If no traces of the chat are stored, \
            it first fetches them from the workspace's Langfuse and LangSmith connections, which \
            can take 20 seconds. Give nextCursor to read_conversation for the rest.\
            """,
            List.of(
                Parameter.text("externalId", "The chat id, also called session or thread id.")
                    .needed()),
            this::find),
        new Tool(
            "read_conversation",
            "Read a conversation",
            Tool.Kind.READ,
            """
            Reads a conversation page by page. The first page has its summary and scores, where \
            a posted score has its author, and several authors may give one name a score each. It \
            also has reviewers' comments. A messageIndex counts the imported messages from 0. The \
            items are in reading order: messages, which have a role, and after a turn's messages \
            its outline, whose turn you give to read_turn for the steps. If the trace says \
            something else than the messages (differs), or matches none, the outline has the \
            trace's own user and assistant text. Signals, such as an invented id or a loop, are \
            in the outline, or without a trace in an item of their own after the messages. A \
            signal is a reason to look, so check it against the messages.\
            """,
            List.of(
                Parameter.CONVERSATION_ID,
                Parameter.text(
                        "start",
                        "With end, the first page is the latest, and nextCursor leads to earlier ones.")
                    .with("enum", List.of("beginning", "end"))
                    .with("default", "beginning"),
                Parameter.CURSOR),
            this::read));
  }

  /** The items that a place in the summary counts in. */
  List<JsonNode> summary(String workspace, ValueLocation place) {
    return List.of(summary(windows.read(workspace, place.conversationId(), WindowAnchor.FIRST, 1)));
  }

  /** The items that a place in an entry counts in. */
  List<JsonNode> entry(String workspace, ValueLocation place) {
    return items(
            windows.read(workspace, place.conversationId(), WindowAnchor.parse(place.key()), 1))
        .stream()
        .map(Item::value)
        .toList();
  }

  private ObjectNode find(ToolRequest request) throws InterruptedException {
    String id = lookup.find(request.caller(), request.get("externalId")).summary().id();
    request.disclosure().conversation(id);
    return firstPage(request, id, false);
  }

  private ObjectNode firstPage(ToolRequest request, String id, boolean fromEnd) {
    Window window =
        windows.read(
            request.workspace(), id, fromEnd ? WindowAnchor.LATEST : WindowAnchor.FIRST, ENTRIES);
    JsonNode summary =
        Shortener.fit(summary(window), AnswerBudget.SUMMARY_BYTES, ValueLocation.summary(id));
    ObjectNode preamble = preamble(window).set("summary", summary);
    return fromEnd
        ? backward(preamble, window, items(window))
        : onward(preamble, window, items(window));
  }

  private ObjectNode read(ToolRequest request) {
    String id = request.conversationId();
    String start =
        request
            .arguments()
            .matching("start", "beginning|end", "beginning or end")
            .orElse("beginning");
    MatchResult cursor = request.cursor(CURSOR).orElse(null);
    if (cursor == null) {
      return firstPage(request, id, start.equals("end"));
    }
    int index = Integer.parseInt(cursor.group(2));
    String entry = cursor.group(3);
    String layout = cursor.group(4);
    Predicate<Item> isBefore = item -> item.entry.equals(entry) && item.index < index;
    if (cursor.group(1).equals("on")) {
      Window window =
          windows
              .read(request.workspace(), id, WindowAnchor.parse(entry), ENTRIES)
              .continuing(layout);
      return onward(
          preamble(window), window, items(window).stream().filter(isBefore.negate()).toList());
    }
    Window window =
        windows.read(request.workspace(), id, WindowAnchor.parse(entry), 1).continuing(layout);
    List<Item> items = new ArrayList<>(items(window).stream().filter(isBefore).toList());
    String earlier = window.earlier();
    if (earlier != null) {
      window =
          windows
              .read(request.workspace(), id, WindowAnchor.parse(earlier), ENTRIES)
              .continuing(layout);
      items.addAll(0, items(window));
    }
    return backward(preamble(window), window, items);
  }

  private static ObjectNode onward(ObjectNode preamble, Window window, List<Item> items) {
    List<JsonNode> shown =
        AnswerBudget.fitting(
            preamble, items.size(), i -> items.get(i).fitted(window.summary().id()));
    String afterWindow =
        window.later() == null ? null : "on.0." + window.later() + '.' + window.layout();
    return AnswerBudget.page(
        preamble,
        "items",
        shown,
        shown.size() < items.size() ? items.get(shown.size()).cursor("on", window) : afterWindow);
  }

  private static ObjectNode backward(ObjectNode preamble, Window window, List<Item> items) {
    List<JsonNode> shown =
        AnswerBudget.fitting(
            preamble,
            items.size(),
            i -> items.get(items.size() - 1 - i).fitted(window.summary().id()));
    Collections.reverse(shown);
    int first = items.size() - shown.size();
    boolean more = !shown.isEmpty() && (first > 0 || window.earlier() != null);
    return AnswerBudget.page(
        preamble, "items", shown, more ? items.get(first).cursor("back", window) : null);
  }

  private static ObjectNode preamble(Window window) {
    return AnswerBudget.object()
        .put("conversationId", window.summary().id())
        .put("version", window.summary().version());
  }

  /** Scores and instructions come last, so that a place in a listed summary is the same here. */
  private static ObjectNode summary(Window window) {
    ObjectNode summary =
        AnswerBudget.tree(window.summary()).set("scores", Json.OWN.valueToTree(window.scores()));
    if (!window.comments().isEmpty()) {
      summary.set("comments", Json.OWN.valueToTree(window.comments()));
    }
    return window.instructions() == null
        ? summary
        : summary.put("instructions", window.instructions());
  }

  private static List<Item> items(Window window) {
    List<Item> items = new ArrayList<>();
    for (Window.Entry entry : window.entries()) {
      List<JsonNode> values = new ArrayList<>(entry.messages());
      TurnView turn = entry.turn();
      if (turn != null) {
        values.add(withSignals(outline(entry, turn), entry));
      } else if (!entry.signals().isEmpty()) {
        values.add(withSignals(AnswerBudget.object(), entry));
      }
      for (int i = 0; i < values.size(); i++) {
        items.add(new Item(entry.cursor(), i, values.get(i)));
      }
    }
    return items;
  }

  /** Message indexes are left out, since pages of messages are not numbered. */
  static ObjectNode withSignals(ObjectNode item, Window.Entry entry) {
    for (SignalView signal : entry.signals()) {
      item.withArrayProperty("signals")
          .add(AnswerBudget.tree(signal).remove(List.of("messageIndexes", "traceId", "at")));
    }
    return item;
  }

  private static ObjectNode outline(Window.Entry entry, TurnView turn) {
    ObjectNode outline =
        AnswerBudget.object()
            .put("turn", entry.cursor())
            .put("startedAt", turn.startedAt().toString())
            .put("stepCount", turn.steps().size())
            .put("failed", turn.failed())
            .put("differs", turn.differs());
    if (turn.differs() || entry.messages().isEmpty()) {
      outline.put("user", turn.user()).put("assistant", turn.assistant());
    }
    return outline;
  }
}
