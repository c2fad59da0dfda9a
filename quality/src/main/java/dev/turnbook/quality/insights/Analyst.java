package dev.turnbook.quality.insights;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.turnbook.application.freshness.Freshness;
import dev.turnbook.command.privacy.masking.Masking;
import dev.turnbook.quality.evidence.ChatText;
import dev.turnbook.quality.issues.Analysis;
import dev.turnbook.quality.issues.AnalysisStore;
import dev.turnbook.quality.issues.Issue;
import dev.turnbook.quality.issues.IssueQueries;
import dev.turnbook.quality.models.ModelChoice;
import dev.turnbook.quality.models.ModelFailure;
import dev.turnbook.quality.models.ModelReply;
import dev.turnbook.quality.models.ModelRequest;
import dev.turnbook.quality.models.Models;
import dev.turnbook.quality.models.TokenBudgets;
import dev.turnbook.query.conversation.WindowReader;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Has a model write an issue's cause, in one call. */
@Component
public record Analyst(
    IssueQueries issues,
    AnalysisStore store,
    WindowReader windows,
    Freshness freshness,
    Models models,
    TokenBudgets budgets,
    Masking masking,
    Clock clock) {
  public static final int CONVERSATIONS = 5;
  public static final int DAILY_TOKENS = 1_000_000;
  private static final int TOKENS_PER_CONVERSATION = 5000;

  static String budgetOf(String workspace) {
    return "analyses-" + workspace;
  }

  /** Takes any of the issue's causes as its id. */
  public Analysis analyse(Caller caller, String id, ModelChoice choice)
      throws InterruptedException {
    String workspace = caller.workspace();
    models.require(workspace, choice.integration());
    freshness.awaitShownWrites();
    Issue issue = issues.read(workspace, id, ZoneOffset.UTC).issue();
    List<String> conversations =
        issue.examples().stream().map(Issue.Example::conversationId).limit(CONVERSATIONS).toList();
    String row = store.open(workspace, issue.id(), conversations);
    boolean filled = false;
    try {
      // What was deleted before the row was made must be out of the read model first.
      freshness.awaitAcknowledged();
      Analysis analysis =
          ask(caller, new CauseQuestion(choice, examples(workspace, id, conversations)));
      filled = store.fill(row, workspace, issue.id(), analysis);
      if (!filled) {
        throw new Refusal(
            Refusal.Reason.CONFLICT,
            "A conversation was erased or expired while it was being read, so the answer was dropped. Ask again");
      }
      return analysis;
    } finally {
      if (!filled) {
        store.discard(row);
      }
    }
  }

  private List<CauseQuestion.Example> examples(
      String workspace, String id, List<String> conversations) {
    Issue issue = issues.read(workspace, id, ZoneOffset.UTC).issue();
    Map<String, Issue.Cause> causes = Maps.uniqueIndex(issue.causes(), Issue.Cause::id);
    List<CauseQuestion.Example> examples =
        issue.examples().stream()
            .filter(example -> conversations.contains(example.conversationId()))
            .map(
                example ->
                    new CauseQuestion.Example(
                        example.conversationId(),
                        requireNonNull(causes.get(example.cause())).title(),
                        example.detail(),
                        ChatText.of(
                            windows.all(workspace, example.conversationId()),
                            TOKENS_PER_CONVERSATION)))
            .toList();
    if (examples.isEmpty()) {
      throw new Refusal(Refusal.Reason.CONFLICT, "The issue has no conversation left to read");
    }
    return examples;
  }

  private Analysis ask(Caller caller, CauseQuestion question) throws InterruptedException {
    String workspace = caller.workspace();
    Instant askedAt = clock.instant();
    ModelRequest request = question.request();
    TokenBudgets.Reservation reserved =
        budgets
            .reserve(budgetOf(workspace), request.mostTokens(), DAILY_TOKENS)
            .orElseThrow(
                () ->
                    new Refusal(
                        Refusal.Reason.CONFLICT,
                        String.format(
                            Locale.ENGLISH,
                            "The workspace's %,d tokens a day for analyses are used up. A new day begins at 00:00 UTC",
                            DAILY_TOKENS)));
    try {
      ModelReply reply = models.ask(workspace, question.choice().integration(), request);

      Analysis analysis = question.read(reply, masking.ofTexts(workspace), caller.actor(), askedAt);
      budgets.settle(reserved, request.charge(reply).total());
      return analysis;
    } catch (ModelFailure failure) {
      budgets.settle(reserved, request.charge(failure).total());
      throw new Refusal(Refusal.Reason.PROVIDER, failure.detail());
    }
  }
}
