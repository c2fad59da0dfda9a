package dev.turnbook.api.mcp;

import dev.turnbook.query.conversation.ConversationDiff;
import dev.turnbook.query.conversation.PastConversations;
import dev.turnbook.query.conversation.VersionRange;
import dev.turnbook.query.history.HistoryQueries;
import dev.turnbook.query.readmodel.HistoryRow;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.context.annotation.Lazy;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The tools that show how a conversation changed. */
@Component
@Lazy
record HistoryTools(HistoryQueries history, PastConversations past) implements Toolset {
  private static final int EVENTS = 50;
  private static final Pattern VERSIONS = Pattern.compile("(\\d{1,18})-(\\d{1,18})");

  /** It holds the later version, which would else move on between pages. */
  private static final Pattern DIFF_CURSOR = Pattern.compile("(\\d{1,18})\\.(\\d{1,9})");

  @Override
  public List<Tool> tools() {
    return List.of(
        new Tool(
            "read_history",
            "Read a conversation's history",
            Tool.Kind.READ,
            """
            Lists the events of a conversation, oldest first: each version with its type, time and \
            the name of the key that caused it. Use it to learn who imported, replaced or erased a \
            transcript and when, and to choose versions for diff_versions.\
            """,
            List.of(Parameter.CONVERSATION_ID, Parameter.limit(EVENTS), Parameter.CURSOR),
            this::history),
        new Tool(
            "diff_versions",
            "Compare two versions",
            Tool.Kind.READ,
            """
            Lists the messages that were changed, removed and added between two versions of a \
            conversation, then changed instructions and metadata, and a moved startedAt. An index \
            counts the messages of its version from 0. From version 0, it gives all the messages \
            that a version had. An expired entry names content that is deleted and was not \
            compared, so the versions may differ in it.\
            """,
            List.of(
                Parameter.CONVERSATION_ID,
                Parameter.of("from", "integer", "The earlier version.").with("minimum", 0).needed(),
                Parameter.of("to", "integer", "The later version; the latest if left out.")
                    .with("minimum", 0),
                Parameter.CURSOR),
            this::diff));
  }

  /** The items that a place in a diff counts in. */
  List<JsonNode> changes(String workspace, ValueLocation place) {
    Matcher versions = VERSIONS.matcher(place.key());
    if (!versions.matches()) {
      throw CutValueRef.invalid();
    }
    var range =
        new VersionRange(Long.parseLong(versions.group(1)), Long.parseLong(versions.group(2)));
    return changes(past.diff(workspace, place.conversationId(), range));
  }

  private ObjectNode history(ToolRequest request) {
    String id = request.conversationId();
    ObjectNode preamble = AnswerBudget.object();
    return AnswerBudget.page(
        preamble,
        AnswerBudget.fittingPage(
            request,
            EVENTS,
            preamble,
            page -> history.list(request.workspace(), id, page),
            HistoryTools::event),
        HistoryTools::event);
  }

  private static JsonNode event(HistoryRow row) {
    return Shortener.fit(
        AnswerBudget.tree(row).without(List.of("conversation", "workspace")),
        AnswerBudget.SUMMARY_BYTES,
        null);
  }

  private ObjectNode diff(ToolRequest request) {
    String id = request.conversationId();
    Optional<MatchResult> cursor = request.cursor(DIFF_CURSOR);
    long latest = past.latestVersion(request.workspace(), id);
    VersionRange versions =
        cursor.isPresent()
            ? new VersionRange(
                VersionRange.version(request.arguments(), "from").orElseThrow(),
                Long.parseLong(cursor.get().group(1)))
            : VersionRange.parse(request.arguments(), latest);
    ConversationDiff diff = past.diff(request.workspace(), id, versions);
    List<JsonNode> changes = changes(diff);
    int first = cursor.map(groups -> Integer.parseInt(groups.group(2))).orElse(0);
    String key = diff.from() + "-" + diff.to();
    ObjectNode preamble =
        AnswerBudget.object()
            .put("from", diff.from())
            .put("to", diff.to())
            .put("changeCount", changes.size());
    List<JsonNode> items =
        AnswerBudget.fitting(
            preamble,
            changes.size() - first,
            i ->
                Shortener.fit(
                    changes.get(first + i),
                    AnswerBudget.ITEM_BYTES,
                    ValueLocation.item(ValueLocation.Source.DIFF, id, key, first + i)));
    int next = first + items.size();
    return AnswerBudget.page(
        preamble, "changes", items, next < changes.size() ? diff.to() + "." + next : null);
  }

  private static List<JsonNode> changes(ConversationDiff diff) {
    ObjectNode lists = AnswerBudget.tree(diff);
    for (String single : List.of("instructions", "startedAt")) {
      JsonNode change = lists.path(single);
      ArrayNode list = lists.putArray(single);
      if (change.isObject()) {
        list.add(change);
      }
    }
    return Stream.of(
            "expired",
            "changed",
            "removed",
            "added",
            "instructions",
            "metadata",
            "startedAt",
            "scores")
        .<JsonNode>flatMap(
            kind ->
                lists
                    .path(kind)
                    .valueStream()
                    .map(
                        change ->
                            AnswerBudget.object().put("change", kind).setAll((ObjectNode) change)))
        .toList();
  }
}
