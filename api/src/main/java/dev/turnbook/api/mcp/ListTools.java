package dev.turnbook.api.mcp;

import dev.turnbook.query.conversation.ConversationFilter;
import dev.turnbook.query.conversation.ConversationQueries;
import dev.turnbook.query.conversation.ConversationSort;
import dev.turnbook.query.conversation.ConversationSummary;
import dev.turnbook.query.conversation.ListedConversation;
import dev.turnbook.query.conversation.SignalWords;
import dev.turnbook.query.figures.facts.FailureCause;
import dev.turnbook.query.figures.failures.FailureGroup;
import dev.turnbook.query.figures.failures.FailureQueries;
import dev.turnbook.query.figures.failures.FailureTotal;
import dev.turnbook.query.figures.tally.FigureQuery;
import dev.turnbook.query.paging.Page;
import dev.turnbook.query.signals.SignalKind;
import java.util.List;
import java.util.stream.Collectors;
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
  private static final int SCORES_BYTES = 1500;
  private static final int TOTALS = 20;

  @Override
  public List<Tool> tools() {
    return List.of(
        new Tool(
            "search_conversations",
            "Search conversations",
            Tool.Kind.LIST,
            """
            Lists the conversations that match every filter given, in the order of sort. Each item is a \
            summary without messages, and with q it has a snippet around the match. Under a \
            turn filter, matches says how much it adds to that figure. Give an item's id \
            to read_conversation. Most bad conversations have no error: to find them, sort by \
            attention, which goes from 0 to 1 by the signals found. An item's signalKinds say \
            which it has, and signal asks for one of them:
            """
                + Stream.of(SignalKind.values())
                    .map(kind -> kind.label() + ": " + SignalWords.of(kind).meaning())
                    .collect(Collectors.joining("\n")),
            Filters.ofListWith(
                Parameter.text(
                        "sort",
                        "The greatest first. The default, start, is the newest first. attention is the most worth reading first.")
                    .with(
                        "enum",
                        Stream.of(ConversationSort.values()).map(ConversationSort::label).toList()),
                Parameter.limit(CONVERSATIONS),
                Parameter.CURSOR),
            this::search),
        new Tool(
            "list_failures",
            "List failure groups",
            Tool.Kind.LIST,
            """
            Groups a period's failures by kind, name and the error's wording, most frequent first. \
            Use it to learn which errors occur and how often. The first page also has totals by tool \
            or name, whatever the wording. For a whole error or name, give an example's \
            conversationId, traceId and spanId to read_turn, or with no traceId read the \
            conversation. For all conversations of a group or total, give its id to \
            search_conversations as failure. If truncated is true, some groups were not counted: \
            narrow the filters.\
            """,
            Filters.ofFiguresWith(
                Parameter.text("of", "The id of one of the totals, to list only its wordings."),
                Parameter.limit(GROUPS),
                Parameter.CURSOR),
            this::failures));
  }

  private ObjectNode search(ToolRequest request) {
    ConversationFilter filter = ConversationFilter.parse(request.arguments());
    ConversationSort sort = ConversationSort.parse(request.arguments());
    Page<ListedConversation> page =
        AnswerBudget.fittingPage(
            request,
            CONVERSATIONS,
            AnswerBudget.object(),
            wanted -> conversations.list(request.workspace(), wanted, filter, sort),
            ListTools::item);
    page.disclose(request.disclosure());
    return AnswerBudget.page(AnswerBudget.object(), page, ListTools::item);
  }

  private static JsonNode item(ListedConversation listed) {
    ConversationSummary summary = listed.summary();
    ObjectNode item =
        (ObjectNode)
            Shortener.fit(
                AnswerBudget.tree(summary),
                AnswerBudget.SUMMARY_BYTES,
                ValueLocation.summary(summary.id()));
    if (!listed.scores().isEmpty()) {
      item.set("scores", Shortener.fit(AnswerBudget.tree(listed.scores()), SCORES_BYTES, null));
    }
    Long matches = listed.matches();
    if (matches != null) {
      item.put("matches", matches);
    }
    String snippet = listed.snippet();
    return snippet == null
        ? item
        : item.put("snippet", AnswerSizes.startOf(snippet, SNIPPET_BYTES));
  }

  private ObjectNode failures(ToolRequest request) {
    FigureQuery query = FigureQuery.parse(request.arguments());
    String of =
        request
            .arguments()
            .matching("of", FailureCause.ID_FORM, "the id of one of the totals")
            .orElse(null);
    boolean isFirstPage = request.find(Parameter.CURSOR.name()).isEmpty();
    ObjectNode preamble = AnswerBudget.object();
    Page<FailureGroup> page =
        AnswerBudget.fittingPage(
            request,
            GROUPS,
            preamble,
            wanted -> {
              FailureQueries.Result result = failures.list(request.workspace(), wanted, query, of);
              preamble.put("truncated", result.truncated());
              if (isFirstPage) {
                preamble.putArray("totals").addAll(greatest(result.totals()));
              }
              return result.page();
            },
            ListTools::item);
    page.disclose(request.disclosure());
    return AnswerBudget.page(preamble, page, ListTools::item);
  }

  private static List<JsonNode> greatest(List<FailureTotal> totals) {
    return AnswerBudget.fitting(
        AnswerBudget.ITEM_BYTES,
        Math.min(TOTALS, totals.size()),
        i -> AnswerBudget.tree(totals.get(i)));
  }

  /** A group has twice the room, so that its examples keep their ids. */
  private static JsonNode item(FailureGroup group) {
    return Shortener.fit(AnswerBudget.tree(group), 2 * AnswerBudget.ITEM_BYTES, null);
  }
}
