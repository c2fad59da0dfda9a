package dev.turnbook.webapp.unlisted;

import com.google.common.collect.Lists;
import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.query.conversation.Detail;
import dev.turnbook.query.conversation.TurnView;
import dev.turnbook.query.conversation.testtrace.TestQueries;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.identity.Disclosure;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.webapp.chat.ChatPage;
import dev.turnbook.webapp.chat.Excerpt;
import dev.turnbook.webapp.page.Html;
import dev.turnbook.webapp.page.ListSlice;
import dev.turnbook.webapp.page.PageQuery;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Shows a test's turns. */
@RestController
public record TestPage(TestQueries tests) {
  private static final String PATH = UnlistedPage.PATH + "/test";
  private static final int PAGE = ChatPage.SIZE;

  /** {@code turns} are one page of the test's, or one turn that is shown whole. */
  public record Model(
      SignedInSession visit, TestQueries.TestView test, ListSlice<TurnView> turns, boolean whole) {
    public PageQuery place() {
      return PageQuery.NONE.with("id", test.id()).with("whole", whole ? "true" : null);
    }

    public Excerpt excerpt(int index) {
      String skip = Integer.toString(turns.skipped() + index);
      return whole
          ? Excerpt.WHOLE
          : Excerpt.preview(place().with("skip", skip).with("whole", "true").on(PATH));
    }
  }

  /** A test's id is any text, which a path cannot hold. */
  public static String link(String id) {
    return PageQuery.NONE.with("id", id).on(PATH);
  }

  @GetMapping(PATH)
  @Needs(Scope.READ)
  ResponseEntity<byte[]> test(SignedInSession visit, Disclosure disclosure, RawParameters raw) {
    PageQuery query = PageQuery.of(raw);
    TestQueries.TestView test = tests.get(visit.workspace(), query.get("id"));
    disclosure.test(test.id());
    boolean whole = query.has("whole");
    return Html.page(
        "unlisted/test",
        new Model(
            visit,
            test,
            ListSlice.of(
                Lists.transform(test.turns(), Detail.ShownTurn::view), query, whole ? 1 : PAGE),
            whole));
  }
}
