package dev.turnbook.webapp.list;

import static dev.turnbook.infra.support.Chats.assistant;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Browser;
import dev.turnbook.infra.support.PageClient;
import dev.turnbook.infra.support.TestServer;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ListPageTest {
  private final Api api = TestServer.shared().newWorkspace();

  @Test
  void anEmptyWorkspaceShowsHowToSendATrace() {
    Browser browser = Browser.signedIn(api);

    assertThat(browser.text("main"))
        .contains(api.url() + "/v1/traces", "TURNBOOK_INGEST_KEY")
        .doesNotContain("OTLP_HEADERS");
    assertThat(browser.complaints()).isEmpty();
  }

  @Test
  void searchFiltersAndPagesAreKeptInTheAddress() {
    api.send(
        aTurn("bell", "My bell is loose", "Tighten it").atMinute(1),
        aTurn("brake", "My brake is loose", null).failing("timeout").atMinute(2),
        aTurn("tyre", "Flat tyre", "Pump it"));
    api.importWith(
            "tyre",
            Map.of("metadata", Map.of("shop", "north"), "startedAt", "2026-12-01T00:00:00Z"),
            user("Flat tyre"),
            assistant("Patch it"))
        .ok();
    Browser browser = Browser.signedIn(api);
    assertThat(browser.texts("tbody .state"))
        .containsExactly("From traces Failed", "From traces", "Differs");

    browser.type("[name=q]", "LOOSE").follow(".search .primary");
    assertThat(browser.url()).endsWith("/app/conversations?q=LOOSE");
    assertThat(browser.texts("tbody .chat")).containsExactly("brake", "bell");

    browser.click("[name=failed]").follow(".search .primary");
    assertThat(browser.url()).endsWith("?q=LOOSE&failed=true");
    assertThat(browser.texts("tbody .chat")).containsExactly("brake");

    browser.open("/app/conversations?q=loose&limit=1").follow("[rel=next]");
    assertThat(browser.texts("tbody .chat")).containsExactly("bell");

    browser
        .open("/app/conversations?to=2026-12-02")
        .type("[name=metadataKey]", "shop")
        .type("[name=metadataValue]", "north")
        .follow(".search .primary");
    assertThat(browser.url()).endsWith("?to=2026-12-02&metadata.shop=north");
    assertThat(browser.texts("tbody .chat")).containsExactly("tyre");
  }

  @Test
  void aBadFilterIsNamed() {
    Api.Reply page = PageClient.signedIn(api).get("/app/conversations?faild=true");

    assertThat(page.status()).isEqualTo(400);
    assertThat(page.text()).contains("faild").contains("is no filter");
  }

  @Test
  void whatAPageShowsIsInTheAccessLog() {
    api.send(aTurn("chat", "Hello", "Hi"));
    String id = api.read("chat").path("id").asString();
    PageClient.signedIn(api).get("/app/conversations");

    Browser.eventually(
        () ->
            assertThat(api.call("GET", "/audit/access").ok().path("items"))
                .anySatisfy(
                    entry -> {
                      assertThat(entry.path("route").asString())
                          .isEqualTo("GET /app/conversations");
                      assertThat(entry.at("/conversationIds/0").asString()).isEqualTo(id);
                    }));
  }
}
