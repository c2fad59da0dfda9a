package dev.turnbook.webapp.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Browser;
import dev.turnbook.infra.support.PageClient;
import dev.turnbook.infra.support.PageLook;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.reader.turn.TraceContext;
import dev.turnbook.reader.turn.TraceReader;
import dev.turnbook.reader.turn.Turns;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RebuildPreviewPageTest {
  /** An earlier release, which read no steps. */
  private static final TraceReader OLD_READER =
      (spans, values) ->
          new TraceReader.Reading(
              Turns.read(spans).stream().map(turn -> turn.withSteps(List.of())).toList(),
              TraceContext.NONE);

  @Test
  void theOperatorSeesOldBesideNewOnlyInTheirWorkspaceAndIsLogged(@TempDir Path folder) {
    String own;
    String foreign;
    try (TestServer old = new TestServer(folder, Map.of(), OLD_READER)) {
      own = send(old.admin(), "own-chat");
      foreign = send(old.newWorkspace(), "foreign-chat");
    }
    try (TestServer server = new TestServer(folder)) {
      Api admin = server.admin();
      String id = admin.call("POST", "/rebuilds").ok().path("id").asString();
      Browser browser = Browser.signedIn(admin).open("/app/settings/rebuilds");
      Browser.eventually(() -> assertThat(browser.text(".changes")).contains("own-chat", foreign));
      assertThat(browser.text("main")).doesNotContain("foreign-chat");

      browser.follow(".changes a");
      assertThat(browser.text(".diff")).contains("Live now", "Turn 1 · Steps", "tool lookup");
      PageLook look = new PageLook(browser);
      look.onAPhone(() -> assertThat(look.scrollsSideways()).isFalse());
      assertThat(look.accessibilityFaults()).isEmpty();
      Browser.eventually(
          () ->
              assertThat(admin.accesses("conversationId=" + own))
                  .contains(
                      "list GET /app/settings/rebuilds 200",
                      "read GET /app/settings/rebuilds/{id}/conversations/{conversation} 200"));

      PageClient pages = PageClient.signedIn(admin);
      assertThat(pages.get(RebuildPreviewPage.link(id, foreign)).status()).isEqualTo(404);
      admin.post("/erasures", "{\"externalId\":\"own-chat\"}").ok();
      assertThat(pages.get(RebuildPreviewPage.link(id, own)).status()).isEqualTo(410);
    }
  }

  private static String send(Api api, String chat) {
    TestSpan turn = TestSpan.aTurn(chat, "q", "a");
    api.send(turn, turn.tool("lookup"));
    return api.read(chat).path("id").asString();
  }
}
