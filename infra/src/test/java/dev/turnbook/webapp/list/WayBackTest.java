package dev.turnbook.webapp.list;

import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Browser;
import dev.turnbook.infra.support.PageLook;
import dev.turnbook.infra.support.TestServer;
import org.junit.jupiter.api.Test;

class WayBackTest {
  private final Api api = TestServer.shared().newWorkspace();

  @Test
  void aChatLeadsToItsNeighboursAndBackToItsRow() {
    api.send(
        aTurn("first", "bell", "a").atMinute(3),
        aTurn("other", "brake", "a").atMinute(2),
        aTurn("second", "bell", "a").atMinute(1));
    Browser browser =
        Browser.signedIn(api).open("/app/conversations?q=bell&limit=1").follow("tbody .chat");

    assertThat(browser.follow("[data-shortcut=J]").text("h1")).isEqualTo("second");
    browser.follow(".tabs a[href*=history]").follow(".tabs a").follow("[data-shortcut=u]");
    assertThat(browser.texts("tr[aria-current] .chat")).containsExactly("second");
    assertThat(browser.texts(".condition bdi")).containsExactly("Search: bell");
    Browser.eventually(
        () ->
            assertThat(browser.run("return document.activeElement.textContent"))
                .isEqualTo("second"));
    assertThat(new PageLook(browser).accessibilityFaults()).isEmpty();

    assertThat(browser.follow("tbody .chat").follow("[data-shortcut=K]").text("h1"))
        .isEqualTo("first");
    assertThat(browser.follow("[data-shortcut=K]").text(".way-back"))
        .isEqualTo("That was the first chat of this list.");
  }

  @Test
  void aListOfAPeriodsTurnsOpensAChatWithinThatPeriod() {
    api.send(
        aTurn("chat", "early", "a").atMinute(1),
        aTurn("chat", "within", "a").atMinute(20),
        aTurn("chat", "late", "a").atMinute(40));
    Browser browser =
        Browser.signedIn(api)
            .open("/app/conversations?turnFrom=2026-12-30T09:10:00Z&turnTo=2026-12-30T09:30:00Z");
    assertThat(browser.follow("tbody .chat").text(".entry.target")).contains("within");
  }
}
