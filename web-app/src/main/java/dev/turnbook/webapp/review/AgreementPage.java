package dev.turnbook.webapp.review;

import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.quality.judges.Judge;
import dev.turnbook.quality.judges.JudgeStore;
import dev.turnbook.quality.review.AgreementQuery;
import dev.turnbook.quality.review.Agreements;
import dev.turnbook.quality.review.LabelSet;
import dev.turnbook.quality.review.LabelSets;
import dev.turnbook.query.conversation.ConversationFilter;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.identity.Disclosure;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.webapp.list.ListFilters;
import dev.turnbook.webapp.page.Html;
import dev.turnbook.webapp.page.Links;
import dev.turnbook.webapp.page.PageQuery;
import dev.turnbook.webapp.page.ViewerZone;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Shows how far the authors of a score agree, and leads to the chats where they differ. */
@RestController
public record AgreementPage(Agreements agreements, LabelSets labels, JudgeStore judges) {
  static final String PATH = Links.ROOT + "/agreement";

  /**
   * What the page shows.
   *
   * @param filters the list's filters, with the score's name
   * @param names those of the workspace's label sets
   * @param judge the one of the {@code judges} whose verdicts are compared, if any
   */
  public record Model(
      SignedInSession visit,
      PageQuery filters,
      List<String> names,
      List<String> judges,
      @Nullable String judge,
      Agreements.Report report) {
    public PageQuery otherFilters() {
      return filters.without("score");
    }
  }

  @GetMapping(PATH)
  @Needs(Scope.READ)
  ResponseEntity<byte[]> show(
      SignedInSession visit, Disclosure disclosure, RawParameters raw, HttpServletRequest request) {
    List<String> names = labels.of(visit.workspace()).sets().stream().map(LabelSet::name).toList();
    PageQuery sent = PageQuery.of(raw);
    var filters =
        new ListFilters(
            sent.has("score") ? sent : sent.with("score", names.get(0)),
            ViewerZone.ofBrowser(request));
    ConversationFilter filter = filters.request(visit.workspace()).filter();
    AgreementQuery query = AgreementQuery.parse(sent.filled(), filter, visit.caller());
    Agreements.Report report = agreements.of(visit.workspace(), query);
    report.disclose(disclosure);
    List<String> judgeNames = judges.of(visit.workspace()).stream().map(Judge::name).toList();
    return Html.page(
        "review/agreement",
        new Model(visit, filters.query(), names, judgeNames, query.judge(), report));
  }
}
