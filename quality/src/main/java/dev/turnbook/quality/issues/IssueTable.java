package dev.turnbook.quality.issues;

import com.google.common.collect.Iterators;
import dev.turnbook.query.export.Column;
import dev.turnbook.query.export.Table;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Disclosure;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/** The export's table {@code issues}, with a row for each issue. */
@Component
public record IssueTable(IssueQueries issues) {
  private static final Set<String> PARAMETERS =
      Set.of("table", "format", "consistent", "from", "to", "timeZone");

  private static final List<Column<Issue>> COLUMNS =
      List.of(
          Column.text("issue_id", Issue::id),
          Column.text("title", Issue::title),
          Column.text("state", issue -> issue.state().label()),
          Column.text("kind", Issue::kind),
          Column.integer("occurrences", Issue::occurrences),
          Column.integer("conversations", Issue::conversations),
          Column.integer("users", Issue::users),
          Column.time("first_seen", Issue::firstSeen),
          Column.time("last_seen", Issue::lastSeen),
          Column.time("resolved_at", Issue::resolvedAt),
          Column.time("regressed_at", Issue::regressedAt),
          Column.json("causes", issue -> issue.causes().stream().map(Issue.Cause::id).toList()),
          Column.json("agent_versions", Issue::agentVersions),
          Column.text(
              "latest_conversation_id",
              issue ->
                  issue.examples().isEmpty() ? null : issue.examples().get(0).conversationId()));

  /** Refuses the list's filters, which choose conversations and not issues. */
  public Table<Issue> of(String workspace, RawParameters raw, Disclosure disclosure) {
    for (String name : raw.values().keySet()) {
      if (!PARAMETERS.contains(name)) {
        throw Refusal.invalid(
            "The table issues takes from, to and timeZone, not " + Refusal.quote(name));
      }
    }
    return new Table<>(
        COLUMNS,
        Iterators.transform(
            issues.all(workspace, IssueQuery.parse(raw)),
            issue -> {
              issue.disclose(disclosure);
              return issue;
            }));
  }
}
