package dev.turnbook.webapp.issues;

import dev.turnbook.quality.issues.Analysis;
import dev.turnbook.quality.issues.Issue;
import dev.turnbook.reader.label.Label;
import dev.turnbook.webapp.page.Links;
import dev.turnbook.webapp.page.PageQuery;

/** The addresses that lead to an issue, and from it to its conversations. */
public final class IssueLinks {
  public static final String LIST = Links.ROOT + "/issues";

  private IssueLinks() {}

  public static String issue(String id) {
    return LIST + '/' + id;
  }

  public static String conversations(Issue issue) {
    return new PageQuery(issue.filter()).on(Links.CONVERSATIONS);
  }

  public static String conversations(Issue.Cause cause) {
    return PageQuery.NONE.with("cause", cause.id()).on(Links.CONVERSATIONS);
  }

  public static String conversations(Issue issue, String agentVersion) {
    return new PageQuery(issue.filter())
        .with(Label.AGENT_VERSION.field(), agentVersion)
        .on(Links.CONVERSATIONS);
  }

  public static String review(Issue issue) {
    return new PageQuery(issue.filter()).on(Links.REVIEW);
  }

  /** Opens the example's conversation at its turn. */
  public static String example(Issue.Example example) {
    return PageQuery.NONE
        .with("cause", example.cause())
        .with("at", Long.toString(example.at().toEpochMilli()))
        .on(Links.conversation(example.conversationId()));
  }

  /** Opens the quote's conversation at its message, or else at its step. */
  public static String quote(Analysis.Quote quote) {
    Integer index = quote.messageIndex();
    return index == null
        ? Links.turn(quote.conversationId(), quote.traceId(), quote.spanId())
        : PageQuery.NONE
            .with("message", Integer.toString(index + 1))
            .on(Links.conversation(quote.conversationId()));
  }

  /** The list, where another issue is chosen to be merged into this one. */
  public static String mergeInto(String id) {
    return PageQuery.NONE.with("into", id).with("state", IssueTab.ALL.key()).on(LIST);
  }
}
