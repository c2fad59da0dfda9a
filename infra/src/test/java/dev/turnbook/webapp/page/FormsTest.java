package dev.turnbook.webapp.page;

import static dev.turnbook.infra.support.Redirects.follow;
import static dev.turnbook.infra.support.Redirects.withCookies;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Browser;
import dev.turnbook.infra.support.Chats;
import dev.turnbook.infra.support.PageClient;
import dev.turnbook.infra.support.PageLook;
import dev.turnbook.infra.support.PersonPages;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.shared.identity.Scope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;
import tools.jackson.databind.JsonNode;

/** What every form does about a double click, an earlier session and its confirmation. */
class FormsTest {
  private static final String KEYS = "/app/settings/keys";
  private static final String ALERTS = "/app/settings/alerts";

  private final TestServer server = TestServer.shared();
  private final Api api = server.newWorkspace();
  private final PageClient pages = PageClient.signedIn(api);

  @Test
  void aFormSentTwiceAtOnceMakesOneKeyAndBothAnswersShowIt() {
    String[] form = {"stamp", stamp(pages, KEYS), "name", "ci", "scopes", "read"};

    CompletableFuture<Api.Reply> first =
        CompletableFuture.supplyAsync(() -> pages.post(KEYS, form));
    String shown = follow(pages, pages.post(KEYS, form)).text();

    String key = find("<code>(tb_\\w+)", shown);
    assertThat(shown).contains("The key ci was made.");
    assertThat(follow(pages, first.join()).text()).contains(key);
    assertThat(api.withKey(key).get("/conversations").status()).isEqualTo(200);
    assertThat(server.sql().sql("SELECT answer FROM form_submission").query(String.class).list())
        .isNotEmpty()
        .noneMatch(answer -> answer.contains(key));

    form[1] = stamp(pages, KEYS);
    assertThat(pages.post(KEYS, form).text()).contains("“Name”", "is taken");
  }

  @Test
  void aScoreWithdrawnTwiceIsConfirmedTwice() {
    String page = Links.conversation(importChat(api));
    pages.post(page + "/review", "name", "tone", "label", "curt");
    String[] form = {"stamp", stamp(pages, page), "name", "tone"};

    for (int click = 0; click < 2; click++) {
      assertThat(follow(pages, pages.post(page + "/review/withdraw", form)).text())
          .contains("Your score tone was withdrawn.", "<title>chat");
    }
  }

  @Test
  void aFormThatEndsItsOwnSessionIsStillConfirmed() {
    JsonNode key = api.post("/keys", "{\"name\":\"mine\",\"scopes\":[\"admin\"]}").ok();
    PageClient own = PageClient.signedIn(api.withKey(key.path("key").asString()));
    String revoke = KEYS + '/' + key.path("id").asString() + "/revoke";
    String stamp = stamp(own, KEYS);

    own.post(revoke, "stamp", stamp);
    PageClient answered = withCookies(own, own.post(revoke, "stamp", stamp));

    assertThat(follow(answered, answered.get(KEYS)).text())
        .contains("Sign in", "The key mine was revoked.");
  }

  @Test
  void aConfirmationShowsOnlyInItsSessionAndNoAddressMakesOne() {
    String members = "/app/settings/members";
    Api.Reply added = pages.post(members, "group", "auditors", "scopes", "read");

    assertThat(follow(pages, added).text()).contains("auditors is a member");
    assertThat(follow(PageClient.signedIn(api), added).text()).doesNotContain("role=\"status\"");
    assertThat(pages.get(members + "?removed=true&done=saved&unsaved=true").text())
        .doesNotContain("role=\"status\"");
  }

  @Test
  void aLapsedFormComesBackWithoutItsSecretAndIsSentOnlyByAClick() {
    Browser browser =
        Browser.signedIn(api)
            .open(ALERTS)
            .type("[name=name]", "Spend <b>ü</b>")
            .click("[value=cost]")
            .type("[name=threshold]", "5")
            .type("[name=url]", "https://hooks.slack.com/services/hush-hush");

    new Browser(api.url()); // This clears the cookies.
    browser.follow("main .primary");
    assertThat(browser.text("[role=status]")).contains("nothing was saved");
    browser.type("[name=key]", api.key()).follow("main button");

    assertThat(browser.text("[role=status]")).contains("Nothing was saved yet", "“Webhook URL”");
    assertThat(Stream.of("name", "metric", "threshold", "url").map(name -> value(browser, name)))
        .containsExactly("Spend <b>ü</b>", "cost", "5", "");
    assertThat(api.call("GET", "/alerts").ok().path("items")).isEmpty();
    assertThat(browser.open(browser.url()).texts("[role=status]")).isEmpty();
  }

  @Test
  void aDraftIsNotGivenToAnotherWhoSignsInAtThatBrowser() {
    JsonNode other = api.post("/keys", "{\"name\":\"other\",\"scopes\":[\"admin\"]}").ok();
    Browser browser = Browser.signedIn(api).open(ALERTS).type("[name=name]", "Private");
    browser.type("[name=threshold]", "5").type("[name=url]", "https://hooks.slack.com/services/x");
    new Browser(api.url());
    browser
        .follow("main .primary")
        .type("[name=key]", other.path("key").asString())
        .follow("main button");
    assertThat(browser.text("[role=status]")).contains("under another name");
    assertThat(value(browser, "name")).isEmpty();
  }

  @Test
  void aLapsedUploadComesBackWithItsHints(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("chats.csv"), "chat,role,text\nc,user,Hello\n");
    Browser browser =
        Browser.signedIn(api)
            .open("/app/settings/import")
            .type("[type=file]", file.toString())
            .type("[name=roles]", "Kunde=user");

    new Browser(api.url());
    browser.follow("main .primary").type("[name=key]", api.key()).follow("main button");

    assertThat(browser.text("[role=status]")).contains("Nothing was saved yet", "Choose the file");
    assertThat(value(browser, "roles")).isEqualTo("Kunde=user");
    assertThat(api.find("c")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "/app/settings/keys, '', name",
    "/app/settings/members, '', group",
    "/app/settings/prices, /own, output_mtok",
    "/app/settings/retention, '', keepLonger.days",
    "/app/settings/integrations/new/langfuse/draft, '', name",
    "/app/audit/access, '', value",
    "/app/audit/person, /erase, reference",
    "/app/conversations/ID, /review, label",
    "/app/conversations/ID/erasure, '', reference"
  })
  void aFormWithAnEarlierTokenIsFilledInAgain(String path, String action, String field) {
    String page = path.contains("ID") ? path.replace("ID", importChat(api)) : path;
    PageClient later = new PageClient(api.url(), PageClient.signedIn(api).cookie(), pages.csrf());

    Api.Reply sent =
        later.post(
            page + action,
            "stamp",
            stamp(pages, page),
            field,
            "typed",
            "secretKey",
            "hush-hush",
            "baseUrl",
            "https://me:hush-hush@host.example");

    assertThat(follow(later, sent).text())
        .contains("Nothing was saved yet")
        .containsPattern("name=\"%s\"[^>]* value=\"typed\"".formatted(field))
        .doesNotContain("hush-hush");
  }

  @Test
  void aTextTooLongForACookieIsShownForCopying() {
    String page = Links.conversation(importChat(api));
    String text =
        Stream.generate(() -> UUID.randomUUID() + " ").limit(200).collect(Collectors.joining());

    assertThat(
            PageClient.signedOut(api)
                .post(page + "/review", "stamp", stamp(pages, page), "explanation", text)
                .text())
        .contains("Nothing was saved yet", text, "Sign in again");
  }

  @Test
  void aDraftFillsNoFormOfAnotherWorkspaceAndAForgedStampMakesNone() {
    PageClient stranger = PageClient.signedOut(api);
    Api.Reply sent = stranger.post(KEYS, "stamp", stamp(pages, KEYS), "name", "typed");

    PageClient elsewhere = withCookies(PageClient.signedIn(server.newWorkspace()), sent);
    assertThat(elsewhere.get(KEYS + "?unsaved=true").text())
        .contains("for another workspace")
        .doesNotContain("typed");
    for (String forged : List.of("", "!", "AAAA", "A".repeat(18), "A".repeat(200))) {
      Api.Reply refused = stranger.post(KEYS, "stamp", forged, "name", "typed");
      assertThat(refused.header("Location")).isEqualTo("/app/sign-in");
    }
  }

  @Test
  void onlyAMemberIsOfferedTheSwitchToAConversationOrAFormOfAnotherWorkspace() {
    Api second = server.newWorkspace();
    String chat = Links.history(importChat(second));
    String email = UUID.randomUUID() + "@example.com";
    PersonPages.addMember(api, "email", email, Scope.ADMIN);
    PersonPages.addMember(server.newWorkspace(), "email", email, Scope.READ);
    PageClient person = PersonPages.signedIn(email);
    assertThat(person.get(chat).text()).contains("No conversation has the id");

    PersonPages.addMember(second, "email", email, Scope.ADMIN);
    PageClient earlier = PersonPages.signedIn(email);
    earlier.post(
        "/app/account/workspace", "workspace", hidden("workspace", earlier.get(chat).text()));
    String stamp = stamp(earlier, KEYS);
    Api.Reply lapsed = PageClient.signedOut(api).post(KEYS, "stamp", stamp, "name", "typed");
    PageClient returning = withCookies(person, lapsed);
    assertThat(returning.get(KEYS + "?unsaved=true").text()).contains("Your form is in your");
    String offer = person.get(chat).text();
    assertThat(offer).contains("This conversation is in your workspace");

    String[] form = {
      "stamp",
      hidden("stamp", offer),
      "workspace",
      hidden("workspace", offer),
      "next",
      hidden("next", offer)
    };
    for (int click = 0; click < 2; click++) {
      assertThat(follow(person, person.post("/app/account/workspace", form)).text())
          .contains("You are now in the workspace", "<title>History · chat");
    }
    assertThat(returning.get(KEYS + "?unsaved=true").text()).contains("value=\"typed\"");
  }

  @Test
  void retentionIsTurnedOffInOneStep() {
    String page = "/app/settings/retention";
    pages.post(page, "traceDays", "30", "step", "confirm");
    assertThat(pages.get(page).text()).contains("Turn retention off");

    assertThat(follow(pages, pages.post(page + "/off")).text())
        .contains("Retention was turned off.")
        .doesNotContain("Turn retention off");
    assertThat(api.call("GET", "/retention").ok()).isEmpty();
  }

  @Test
  void aDialogHoldsTheFocusAndGivesItBackAndItsOutcomeIsAnnouncedOnce() {
    api.post("/keys", "{\"name\":\"ci\",\"scopes\":[\"read\"]}").ok();
    String revoke = "tbody tr:last-child [command=show-modal]";
    Browser browser = Browser.signedIn(api).open(KEYS).click(revoke);

    browser.run("document.querySelector('[name=name]').focus()");
    assertThat(focused(browser)).isEqualTo("Cancel");
    browser.type(":focus", Keys.ESCAPE);
    assertThat(focused(browser)).isEqualTo("Revoke…");

    browser.click(revoke).follow("dialog[open] .danger");
    Browser.eventually(() -> assertThat(focused(browser)).isEqualTo("The key ci was revoked."));
    assertThat(browser.open(KEYS).texts("[role=status]")).isEmpty();
  }

  @Test
  void onAPhoneActionsComeFirstAndNoticesAndDialogsFit() {
    String history = Links.history(importChat(api));
    Browser browser = Browser.signedIn(api);
    PageLook look = new PageLook(browser);
    Runnable check =
        () -> {
          assertThat(look.accessibilityFaults()).isEmpty();
          assertThat(look.scrollsSideways()).isFalse();
        };

    look.onAPhone(
        () -> {
          browser.open(history);
          assertThat(top(browser, ".evidence")).isLessThan(top(browser, ".events"));
          assertThat(top(browser, ".top nav a:last-child"))
              .isEqualTo(top(browser, ".top nav a:nth-child(4)"));
          check.run();
          browser.open(KEYS).type("[name=name]", "k".repeat(60)).click("[value=read]");
          browser.follow("main .primary");
          look.inTheDark(check);
          browser.click("tbody tr:last-child [command=show-modal]");
          check.run();
          browser.follow("dialog[open] .danger");
          check.run();
        });
  }

  private static String importChat(Api workspace) {
    return workspace.importMessages("chat", Chats.user("Hello")).ok().path("id").asString();
  }

  private static String stamp(PageClient client, String page) {
    return hidden("stamp", client.get(page).text());
  }

  private static String hidden(String field, String page) {
    return find("name=\"" + field + "\" value=\"([^\"]+)\"", page);
  }

  private static String find(String pattern, String page) {
    return Pattern.compile(pattern).matcher(page).results().findFirst().orElseThrow().group(1);
  }

  private static String value(Browser browser, String field) {
    return browser.find("main [name=" + field + "]").getDomProperty("value");
  }

  private static Object focused(Browser browser) {
    return browser.run("return document.activeElement.textContent");
  }

  private static int top(Browser browser, String selector) {
    return browser.find(selector).getRect().getY();
  }
}
