package dev.turnbook.webapp.judges;

import static dev.turnbook.infra.support.Browser.eventually;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.command.http.outbound.OutboundHosts;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Browser;
import dev.turnbook.infra.support.PageLook;
import dev.turnbook.infra.support.StandInModel;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.webapp.page.Links;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JudgePagesTest {
  private static final String SCRIPT = "<img src=x onerror=\"window.ran=1\">";
  private static final String CONFIRM = "dialog[open] form button:not([type=button])";

  @Test
  void aJudgeIsMadeTriedPromotedAndRead(@TempDir Path folder) {
    try (StandInModel model = new StandInModel("anthropic");
        TestServer server = new TestServer(folder, Map.of(OutboundHosts.SETTING, "127.0.0.1"))) {
      Api api = server.admin();
      Browser browser = Browser.signedIn(api).open("/app/settings").follow(".tabs [href$=judges]");
      assertThat(browser.text(".empty")).contains("Connect a model first");

      model.connect(api);
      Map<String, Object> verdict = new HashMap<>(StandInModel.verdict(0.1, "fail", "cannot help"));
      verdict.put("explanation", SCRIPT);
      model.answering(request -> model.saying(verdict));
      api.send(
          aTurn("chat", "Hello", "Hi"), aTurn("chat", "Swap it", "I cannot help.").atMinute(1));
      String id = api.read("chat").path("id").asString();
      api.post("/conversations/" + id + "/scores", "{\"name\":\"verdict\",\"label\":\"bad\"}").ok();

      browser
          .open(JudgeLinks.ALL)
          .follow("main .primary")
          .type("[name=name]", "helped")
          .click("[value=own]")
          .type("[name=prompt]", "Did it help?")
          .type("[name=model]", "a-model");
      replace(browser, "quietSeconds", "soon").follow("main .primary");
      assertThat(browser.text("[name=quietSeconds] + [role=alert]"))
          .startsWith("“Quiet time in seconds” must be an integer");
      look(browser);
      replace(browser, "quietSeconds", "0").follow("main .primary");
      look(browser);
      assertThat(browser.text("#estimate")).contains("Try version 1 on 1 chat", "has no price");
      assertThat(model.requests).isEmpty();

      browser.follow("#estimate .primary");
      eventually(() -> assertThat(browser.text("#trial")).contains("Done", "440 tokens"));
      look(browser);
      assertThat(browser.text(".agreement")).contains("100%");
      assertThat(browser.text(".result")).contains(SCRIPT, "Written by a model", "cannot help");
      assertThat(api.read("chat").path("scores")).hasSize(1);

      browser.click("[commandfor=promote-1]").follow(CONFIRM);
      assertThat(browser.text("[role=status]")).isEqualTo("Version 1 is live.");
      String page = URI.create(browser.url()).getPath();
      api.send(aTurn("chat", "Bye", "Bye").atMinute(2));
      eventually(() -> assertThat(api.read("chat").path("scores")).hasSize(2));

      look(look(browser.open(JudgeLinks.ALL)).follow("[href$='state=judged']")).follow("tbody a");
      assertThat(browser.text(".judged")).contains("helped: fail · 0.1", SCRIPT, "judge version 1");
      assertThat(browser.follow(".quotes a").text(".entry.target")).contains("I cannot help.");
      assertThat(look(browser).run("return window.ran")).isNull();

      browser.open(page).follow("[action$=pause] button");
      api.send(aTurn("chat", "One more thing", "Yes?").atMinute(3));
      assertThat(browser.follow("[href*='scoreLabel=fail']").text("tbody")).contains("chat");
      assertThat(browser.open(Links.conversation(id)).text(".judged")).contains("Stale");
      assertThat(browser.open(page).follow("[href*=agreement]").text("main section"))
          .contains("judge:helped", "100%");

      look(browser.open(page).follow("[href$='/version']"))
          .click("[value=politeness]")
          .follow("main .primary");
      assertThat(browser.text("#estimate")).contains("Try version 2");
      replace(look(browser.open(page).follow("[href$=schedule]")), "sample", "0.25")
          .follow("main .primary");
      assertThat(browser.text("main")).contains("25%", "Paused", "Politeness");
      look(browser).click("[commandfor=delete]").follow(CONFIRM);
      assertThat(browser.text("main")).contains("The judge helped was deleted", "No judges yet");
    }
  }

  private static Browser look(Browser browser) {
    PageLook look = new PageLook(browser);
    assertThat(look.accessibilityFaults()).as(browser.url()).isEmpty();
    look.onAPhone(() -> assertThat(look.scrollsSideways()).as(browser.url()).isFalse());
    return browser;
  }

  private static Browser replace(Browser browser, String field, String text) {
    browser.find("[name=" + field + "]").clear();
    return browser.type("[name=" + field + "]", text);
  }
}
