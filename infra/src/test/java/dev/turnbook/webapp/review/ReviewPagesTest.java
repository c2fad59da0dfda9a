package dev.turnbook.webapp.review;

import static dev.turnbook.infra.support.Chats.assistant;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Browser;
import dev.turnbook.infra.support.PageClient;
import dev.turnbook.infra.support.PageLook;
import dev.turnbook.infra.support.PersonPages;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.quality.review.Reviewer;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.webapp.page.Links;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

class ReviewPagesTest {
  private static final String GOOD = "[\"verdict\",\"good\"]";

  private final Api api = TestServer.shared().newWorkspace();
  private final Reviewer ann = Reviewer.named("ann", api);

  private String chat(String name) {
    return Links.conversation(
        api.importMessages(name, user("q"), assistant("a"), user("r"), assistant("b"))
            .ok()
            .path("id")
            .asString());
  }

  private static void press(Browser browser, CharSequence... keys) {
    ((WebElement) browser.run("return document.activeElement")).sendKeys(keys);
  }

  /** Presses keys, and waits until the next page has some words and its scripts. */
  private static void pressUntil(Browser browser, String words, CharSequence... keys) {
    browser.run("window.left = true");
    press(browser, keys);
    Browser.eventually(
        () -> {
          assertThat(browser.run("return !window.left && document.readyState === 'complete'"))
              .isEqualTo(true);
          assertThat(browser.text("main")).contains(words);
        });
  }

  @Test
  void aReviewerGoesThroughAQueueByKeyboardAlone() {
    chat("older");
    chat("newer");
    TestSpan turn = aTurn("failing", "q", "Sorry");
    api.send(turn, turn.tool("pay").failing("declined"));
    Browser browser =
        Browser.signedIn(ann.api()).open("/app/review?sort=attention&notReviewedBy=me");
    assertThat(browser.text("main")).contains("failing", "0 done, 3 left");

    pressUntil(browser, "Saved verdict: bad on turn 1.", "t", "2");
    assertThat(browser.text(".made")).contains("verdict: bad");
    assertThat(browser.text(".review")).contains("1 done, 2 left", "Next chat");
    pressUntil(browser, "newer", "J");
    pressUntil(browser, "older", "J");

    press(browser, "j", "j", "m", "m", "c");
    press(browser, "1 <b>Just</b> wrong");
    pressUntil(browser, "Saved your comment on message 4.", Keys.chord(Keys.CONTROL, Keys.ENTER));
    assertThat(browser.text("[data-turn='2'] .comment")).contains("ann", "1 <b>Just</b> wrong");
    assertThat(new PageLook(browser).accessibilityFaults()).isEmpty();
    press(browser, "c");
    press(browser, "Fine otherwise", Keys.ESCAPE, "J");
    assertThat(browser.text(".picked")).contains("Save or clear your comment");
    press(browser, Keys.ESCAPE);
    pressUntil(browser, "Saved verdict: good and your comment on the whole chat.", "1");

    pressUntil(browser, "This is the end of the queue", "J");
    assertThat(browser.text("main")).contains("2 done, 1 left");
    pressUntil(browser, "newer", "s");
    pressUntil(browser, "failing", "K");
    pressUntil(browser, "This is the first chat", "K");
    pressUntil(browser, "newer", "J");
    pressUntil(browser, "3 done, 0 left", "3");
    pressUntil(browser, "Nothing is left to review", "J");
    assertThat(api.read("older").findValuesAsString("text")).contains("Fine otherwise");
  }

  @Test
  void aPersonScoresUnderTheirOwnAddressAndWithdrawsOnlyTheirOwn() {
    String page = chat("chat");
    String email = UUID.randomUUID() + "@example.com";
    PersonPages.addMember(api, "email", email, Scope.REVIEW);
    PageClient reviewer = PersonPages.signedIn(email);
    reviewer.post(page + "/review", "name", "solved", "value", "0.5", "explanation", "Half");
    reviewer.post(page + "/review", "on", "1 1", "choice", GOOD, "text", "Well put");
    assertThat(api.read("chat").path("scores").toString()).contains(email, "0.5", "Half", "good");

    assertThat(PersonPages.signedIn(api, Scope.READ).get(page).text())
        .contains(email, "Well put", "verdict: good")
        .doesNotContain("review-form", "Withdraw");
    PageClient other = PageClient.signedIn(ann.api());
    String withdraw = page + "/review/withdraw";
    assertThat(other.get(page).text()).doesNotContain("Withdraw");
    assertThat(other.post(withdraw, "name", "solved").status()).isEqualTo(409);
    assertThat(api.accesses("")).contains("read POST /app/conversations/{id}/review/withdraw 409");

    reviewer.post(withdraw, "name", "solved");
    reviewer.post(withdraw, "name", "verdict", "messageIndex", "1");
    reviewer.post(withdraw, "commentId", api.read("chat").at("/comments/0/id").asString());
    assertThat(api.read("chat").findValues("author")).isEmpty();
  }

  @Test
  void aRefusedFormSavesNoneOfItsPartsAndKeepsWhatWasTyped() {
    String review = chat("chat") + "/review";
    PageClient pages = PageClient.signedIn(ann.api());

    Api.Reply refused = pages.post(review, "choice", GOOD, "name", "tone", "text", "Curt");

    assertThat(refused.status()).isEqualTo(400);
    assertThat(refused.text()).contains("“Value”", "“Label”", "value=\"tone\"", ">Curt</textarea>");
    assertThat(pages.post(review, "choice", "gone").text()).contains("labels have changed");
    assertThat(pages.post(review, "on", "x", "text", "t").status()).isEqualTo(400);
    assertThat(api.read("chat").findValues("author")).isEmpty();
  }

  @Test
  void anAdminAddsChangesAndRemovesLabelSets() {
    String labels = "/app/settings/labels";
    PageClient admin = PageClient.signedIn(api);

    admin.post(labels, "name", "tone", "choices", "kind = 1\r\na=b =\r\n");
    assertThat(admin.post(labels, "was", "tone", "name", "tone", "choices", "kind = x").text())
        .contains("“Choices” needs a number", "kind = x</textarea>");
    assertThat(admin.get(labels).text()).contains("kind = 1\na=b =</textarea>");
    admin.post(labels + "/remove", "was", "verdict");

    assertThat(api.call("GET", "/labels").ok().findValuesAsString("label"))
        .containsExactly("kind", "a=b");
    assertThat(admin.get(chat("chat")).text()).contains("</kbd>kind").doesNotContain("unsure");
    assertThat(admin.get("/app/audit/changes").text()).contains("Label set “tone” added");
  }
}
