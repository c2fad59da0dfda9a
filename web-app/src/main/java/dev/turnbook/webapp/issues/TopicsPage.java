package dev.turnbook.webapp.issues;

import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.quality.insights.TopicChats;
import dev.turnbook.quality.insights.TopicRequest;
import dev.turnbook.quality.insights.TopicRun;
import dev.turnbook.quality.insights.TopicRuns;
import dev.turnbook.quality.models.Models;
import dev.turnbook.query.figures.facts.TimeRange;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.webapp.page.DayRange;
import dev.turnbook.webapp.page.Draft;
import dev.turnbook.webapp.page.Formats;
import dev.turnbook.webapp.page.Html;
import dev.turnbook.webapp.page.KeepsTyped;
import dev.turnbook.webapp.page.Links;
import dev.turnbook.webapp.page.Notices;
import dev.turnbook.webapp.page.PageQuery;
import dev.turnbook.webapp.page.ViewerZone;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Has a model find the topics of a period, and shows how far it has come. */
@RestController
public record TopicsPage(TopicRuns runs, TopicChats chats, Models models) {
  public static final String PATH = Links.ROOT + "/topics";
  private static final String USUAL_TOKENS = "200000";

  /** {@code run} is the latest one. */
  public record Model(
      SignedInSession visit,
      @Nullable TopicRun run,
      List<TopicChats.Topic> topics,
      ModelForm form) {
    public boolean isRunning() {
      return run != null && run.state() == TopicRun.State.RUNNING;
    }

    public String conversations(TopicChats.Topic topic) {
      return PageQuery.NONE.with("topic", topic.name()).on(Links.CONVERSATIONS);
    }
  }

  @GetMapping(PATH)
  @Needs(Scope.ADMIN)
  ResponseEntity<byte[]> show(SignedInSession visit, Draft draft) {
    PageQuery usual =
        runs.latest(visit.workspace())
            .map(
                run ->
                    PageQuery.NONE
                        .with("integration", run.integration())
                        .with("model", run.model()))
            .orElse(PageQuery.NONE)
            .with("maxTokens", USUAL_TOKENS);
    return Html.page("issues/topics", model(visit, draft.or(usual), null));
  }

  @PostMapping(PATH)
  @KeepsTyped({"integration", "model", "first", "last", "maxTokens"})
  @Needs(Scope.ADMIN)
  ResponseEntity<byte[]> start(
      SignedInSession visit, RawParameters raw, HttpServletRequest request) {
    PageQuery typed = PageQuery.of(raw);
    try {
      DayRange days = DayRange.parse(typed, ViewerZone.ofBrowser(request));
      runs.start(
          visit.caller(),
          new TopicRequest(
              ModelForm.choice(typed), TimeRange.of(days.from(), days.to()), maxTokens(typed)));
    } catch (Refusal refusal) {
      return Html.page(
          refusal.reason().status(),
          "issues/topics",
          model(visit, typed, ModelForm.explain(refusal)));
    }
    return Notices.done(PATH, "The search for topics has begun.");
  }

  private static int maxTokens(PageQuery typed) {
    String expected =
        "from %s to %s"
            .formatted(
                Formats.number(TopicRequest.LEAST_TOKENS),
                Formats.number(TopicRequest.MOST_TOKENS));
    return typed
        .filled()
        .integer(
            "maxTokens", "\\d{1,9}", TopicRequest.LEAST_TOKENS, TopicRequest.MOST_TOKENS, expected)
        .orElseThrow(() -> RawParameters.refusal("maxTokens", expected, null));
  }

  private Model model(SignedInSession visit, PageQuery typed, @Nullable String problem) {
    String workspace = visit.workspace();
    return new Model(
        visit,
        runs.latest(workspace).orElse(null),
        chats.topics(workspace),
        new ModelForm(models.connections(workspace), typed, problem));
  }
}
