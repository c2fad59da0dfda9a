package dev.turnbook.api.mcp;

import dev.turnbook.quality.issues.Issue;
import dev.turnbook.quality.issues.IssueQueries;
import dev.turnbook.quality.issues.IssueQuery;
import dev.turnbook.query.paging.Page;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.context.annotation.Lazy;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The tools that list issues and read one. */
@Component
@Lazy
record IssueTools(IssueQueries issues) implements Toolset {
  private static final int ISSUES = 20;

  /** Room for each of an issue's lists whose items can be long. */
  private static final int LIST_BYTES = 3000;

  @Override
  public List<Tool> tools() {
    return List.of(
        new Tool(
            "list_issues",
            "List the problems that recur",
            Tool.Kind.LIST,
            """
            Start here to learn what goes wrong. An issue gathers the failures that read alike, or \
            one kind of signal, with its conversations and users. Regressed issues come first: \
            they were resolved and occurred again. Then come open, acknowledged, resolved and \
            ignored ones, each with the most conversations first. get_issue gives examples.\
            """,
            List.of(
                Parameter.text(
                    "state",
                    "Any of regressed, open, acknowledged, resolved and ignored, with commas between them."),
                Parameter.text("from", "Count turns from this time or day, such as 2026-03-01."),
                Parameter.text("to", "Count turns before this time or day."),
                Parameter.limit(ISSUES),
                Parameter.CURSOR),
            this::list),
        new Tool(
            "get_issue",
            "Read one issue",
            Tool.Kind.LIST,
            """
            Gives an issue over all time: its causes, agent versions, trend (only the columns with \
            occurrences), latest examples, and who decided what. For all of its conversations, \
            give search_conversations the cause in filter.\
            """,
            List.of(Parameter.text("issueId", "An id from list_issues: 16 hex digits.").needed()),
            this::read));
  }

  private ObjectNode list(ToolRequest request) {
    IssueQuery query = IssueQuery.parse(request.arguments());
    ObjectNode preamble = AnswerBudget.object();
    Page<Issue> page =
        AnswerBudget.fittingPage(
            request,
            ISSUES,
            preamble,
            asked -> {
              IssueQueries.Listed listed = issues.list(request.workspace(), query, asked);
              preamble.set("counts", AnswerBudget.tree(listed.counts()));
              return listed.page();
            },
            IssueTools::summary);
    page.disclose(request.disclosure());
    return AnswerBudget.page(preamble, page, IssueTools::summary);
  }

  private ObjectNode read(ToolRequest request) {
    IssueQueries.Detailed found =
        issues.read(request.workspace(), request.get("issueId"), ZoneOffset.UTC);
    found.disclose(request.disclosure());
    Issue issue = found.issue();
    ObjectNode answer = summary(issue);
    Map<String, List<?>> lists =
        new TreeMap<>(
            Map.of(
                "causes", issue.causes(),
                "agentVersions", issue.agentVersions(),
                "trend", issue.trend().stream().filter(each -> each.occurrences() > 0).toList(),
                "examples", issue.examples(),
                "decisions", found.decisions()));
    boolean truncated = false;
    for (Map.Entry<String, List<?>> list : lists.entrySet()) {
      List<?> all = list.getValue();
      int room = list.getKey().equals("trend") ? AnswerBudget.ITEM_BYTES : LIST_BYTES;
      List<JsonNode> fitting =
          AnswerBudget.fitting(room, all.size(), i -> AnswerBudget.tree(all.get(i)));
      answer.putArray(list.getKey()).addAll(fitting);
      truncated |= fitting.size() < all.size();
    }
    return answer.put("truncated", truncated);
  }

  private static ObjectNode summary(Issue issue) {
    return AnswerBudget.tree(issue).remove(List.of("causes", "agentVersions", "trend", "examples"));
  }
}
