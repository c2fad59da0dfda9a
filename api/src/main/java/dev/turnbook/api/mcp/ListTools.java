package dev.turnbook.api.mcp;

import dev.turnbook.query.conversation.ConversationFilter;
import dev.turnbook.query.conversation.ConversationQueries;
import dev.turnbook.query.conversation.ConversationSummary;
import dev.turnbook.query.conversation.ListedConversation;
import dev.turnbook.query.figures.failures.FailureGroup;
import dev.turnbook.query.figures.failures.FailureQueries;
import dev.turnbook.query.figures.tally.FigureQuery;
import dev.turnbook.query.paging.Page;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.springframework.context.annotation.Lazy;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The tools that look across conversations, with the filters of the API's list. */
@Component
@Lazy
record ListTools(ConversationQueries conversations, FailureQueries failures) implements Toolset {
  private static final int CONVERSATIONS = 20;
  private static final int GROUPS = 10;
  private static final int SNIPPET_BYTES = 1500;
  private static final List<Parameter> FILTERS =
      List.of(
          Parameter.text(
              "q",
              "Whole words and \"quoted phrases\" that the messages must all have. No OR and no wildcards. Steps and metadata are not searched."),
          Parameter.text("externalId", "The chat id that the agent's own system gave."),
          Parameter.text("from", "Started at or after this time, such as 2026-03-01T00:00:00Z."),
          Parameter.text("to", "Started before this time."),
          Parameter.of("failed", "boolean", "Whether any turn failed."),
          Parameter.of(
              "differs",
              "boolean",
              "Whether any turn's trace says something else than the imported transcript."),
          Parameter.text("source", "Where the messages are from.")
              .with("enum", List.of("traces", "imported")),
          Parameter.text("userId", "The user's or customer's id, exactly."),
          Parameter.text("agentName", "The agent's name, exactly."),
          Parameter.text("agentVersion", "The agent's version, exactly."),
          Parameter.text("environment", "The environment, exactly."),
          Parameter.text("channel", "The channel, exactly."),
          Parameter.text("intent", "The intent, exactly."),
          Parameter.text("score", "The name of a score on the conversation or on any turn."),
          Parameter.text("scoreLabel", "The label of that score, or without score of any."),
          Parameter.of("scoreMin", "number", "That score's value is at least this. Needs score."),
          Parameter.of("scoreMax", "number", "That score's value is at most this. Needs score."),
          Parameter.of(
                  "metadata",
                  "object",
                  "Values that the imported metadata must have, with dots for nested keys: {\"customer.plan\": \"pro\"}.")
              .with("additionalProperties", Map.of("type", "string")));

  @Override
  public List<Tool> tools() {
    return List.of(
        new Tool(
            "search_conversations",
            "Search conversations",
            Tool.Kind.LIST,
            """
            Lists the conversations that match every filter given, newest first. Each item is a \
            summary without messages, and with q it has a snippet around the match. Give an \
            item's id to read_conversation.\
            """,
            parameters(CONVERSATIONS),
            this::search),
        new Tool(
            "list_failures",
            "List failure groups",
            Tool.Kind.LIST,
            """
            Groups the failed steps of the conversations that match the filters by kind, name and \
            error, most frequent first. Use it to learn what goes wrong and how often. For a whole \
            error or name, give an example's conversationId, traceId and spanId to read_turn. If \
            truncated is true, some groups were not counted: narrow the filters.\
            """,
            parameters(GROUPS),
            this::failures));
  }

  private static List<Parameter> parameters(int usualLimit) {
    return Stream.concat(FILTERS.stream(), Stream.of(Parameter.limit(usualLimit), Parameter.CURSOR))
        .toList();
  }

  private ObjectNode search(ToolRequest request) {
    ConversationFilter filter = ConversationFilter.parse(request.arguments());
    Page<ListedConversation> page =
        AnswerBudget.fittingPage(
            request,
            CONVERSATIONS,
            wanted -> conversations.list(request.workspace(), wanted, filter),
            ListTools::item);
    page.disclose(request.disclosure());
    return AnswerBudget.page(page, ListTools::item);
  }

  private static JsonNode item(ListedConversation listed) {
    ConversationSummary summary = listed.summary();
    ObjectNode item =
        (ObjectNode)
            Shortener.fit(
                AnswerBudget.tree(summary),
                AnswerBudget.SUMMARY_BYTES,
                ValueLocation.summary(summary.id()));
    String snippet = listed.snippet();
    return snippet == null
        ? item
        : item.put("snippet", AnswerSizes.startOf(snippet, SNIPPET_BYTES));
  }

  private ObjectNode failures(ToolRequest request) {
    FigureQuery query = FigureQuery.parse(request.arguments());
    AtomicBoolean truncated = new AtomicBoolean();
    Page<FailureGroup> page =
        AnswerBudget.fittingPage(
            request,
            GROUPS,
            wanted -> {
              FailureQueries.Result result =
                  failures.list(request.workspace(), wanted, query, null);
              truncated.set(result.truncated());
              return result.page();
            },
            ListTools::item);
    page.disclose(request.disclosure());
    return AnswerBudget.page(page, ListTools::item).put("truncated", truncated.get());
  }

  /** A group has twice the room, so that its examples keep their ids. */
  private static JsonNode item(FailureGroup group) {
    return Shortener.fit(AnswerBudget.tree(group), 2 * AnswerBudget.ITEM_BYTES, null);
  }
}
