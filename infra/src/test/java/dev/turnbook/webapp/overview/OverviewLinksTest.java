package dev.turnbook.webapp.overview;

import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Browser;
import dev.turnbook.infra.support.PageClient;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.query.figures.compare.Scale;
import dev.turnbook.webapp.page.Links;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Follows every figure of filled pages to its conversations, and counts them. */
class OverviewLinksTest {

  private static final String DAYS = "first=2026-12-30&last=2027-01-01&timeZone=Asia/Kathmandu";
  private static final String HOURS = "first=2026-12-30&last=2026-12-31&timeZone=America/St_Johns";

  /** Each link to the list, as the name of its figure, its text, its note and its address. */
  private static final String LINKS =
      """
      const nameOf = (link, cell) =>
        link.matches("svg *") ? "bar"
        : link.matches(".count") ? "failure"
        : link.closest("dl") ? link.closest("div").querySelector("dt").textContent
        : link.closest(".comparison") ? cell.parentElement.cells[0].textContent
        : link.closest("table").rows[0].cells[cell.cellIndex].textContent;
      return [...document.querySelectorAll("main :not(.worth-reading) > a[href^='/app/conversations?']")].map((link) => [
        nameOf(link, link.closest("td")),
        link.textContent.trim(),
        (link.nextElementSibling ?? link.closest("dd")?.nextElementSibling)?.textContent ?? "",
        link.getAttribute("href")]);
      """;

  private final Api api = TestServer.shared().newWorkspace();
  private final PageClient pages = PageClient.signedIn(api);
  private final Map<String, Found> found = new HashMap<>();

  private record Link(String name, String text, String note, String address) {}

  private record Found(int conversations, long matches) {}

  @Test
  void everyFigureLeadsToExactlyItsConversations() {
    fill();
    Browser browser = Browser.signedIn(api);
    String ofPay =
        browser.open(FailuresPage.PATH + '?' + DAYS).find(".more").getDomAttribute("href");
    List<String> addresses = new ArrayList<>(List.of(OverviewPage.PATH + '?' + HOURS, ofPay));
    addresses.add(FailuresPage.PATH + '?' + DAYS);
    for (String by : List.of("agentVersion", "model", "tool", "userId", "framework")) {
      addresses.add(OverviewPage.PATH + '?' + DAYS + "&by=" + by);
    }
    for (String by : List.of("agentVersion", "model", "tool", "period")) {
      addresses.add(ComparePage.PATH + '?' + DAYS + "&by=" + by);
    }

    Set<String> names = new HashSet<>();
    for (String address : addresses) {
      List<Link> links = linksOf(browser.open(address));
      assertThat(links).as(address).isNotEmpty();
      links.forEach(link -> check(link, links));
      links.forEach(link -> names.add(link.name));
    }
    assertThat(names)
        .contains("bar", "failure", "Failed calls", "Cost", "solved", "mood", "Failure rate");
  }

  private void check(Link link, List<Link> all) {
    Found behind = follow(link.address);
    assertThat(behind.conversations).as("%s", link).isPositive();
    switch (link.name) {
      case "Conversations" ->
          assertThat(link.text).as("%s", link).isEqualTo("" + behind.conversations);
      case "Turns", "Failed turns", "Failed tool calls", "Failed calls", "mood" ->
          assertThat(link.text).as("%s", link).isEqualTo("" + behind.matches);
      case "failure" ->
          assertThat(link.text)
              .matches(
                  "%d times? in %d conversations?".formatted(behind.matches, behind.conversations));
      case "solved" -> assertThat(link.note).startsWith("mean of " + behind.matches + " score");
      case "Failure rate" -> {
        long turns = follow(link.address.replace("&turnFailed=turn", "")).matches;
        assertThat(link.text).isEqualTo(Scale.RATE.format((double) behind.matches / turns));
      }
      case "bar" ->
          assertThat(all)
              .anyMatch(each -> !each.name.equals("bar") && each.address.equals(link.address));
      // A time, a sum or a mean covers the turns that a count on the page has been checked for.
      default ->
          assertThat(all)
              .filteredOn(each -> each.name.equals("Conversations"))
              .map(Link::address)
              .contains(link.address.replaceAll("&turn(Score|Failed)=.*", ""));
    }
  }

  /** The page must list what the API does, which also gives each conversation's share. */
  private Found follow(String address) {
    return found.computeIfAbsent(
        address,
        key -> {
          JsonNode items = api.get(address.substring(Links.ROOT.length())).ok().path("items");
          Api.Reply page = pages.get(address);
          assertThat(page.status()).as(address).isEqualTo(200);
          assertThat(
                  Pattern.compile("href=\"/app/conversations/(\\w{32})")
                      .matcher(page.text())
                      .results()
                      .map(id -> id.group(1))
                      .distinct())
              .containsExactlyElementsOf(
                  items.valueStream().map(item -> item.path("id").asString()).toList());
          return new Found(
              items.size(),
              items.valueStream().mapToLong(item -> item.path("matches").asLong()).sum());
        });
  }

  @SuppressWarnings("unchecked") // The script returns lists of strings.
  private static List<Link> linksOf(Browser browser) {
    return ((List<List<String>>) browser.run(LINKS))
        .stream()
            .map(each -> new Link(each.get(0), each.get(1), each.get(2), each.get(3)))
            .toList();
  }

  /**
   * Chats that run over the period's ends and midnights, and change version and model on the way.
   */
  private void fill() {
    Random dice = new Random(17);
    List<TestSpan> spans = new ArrayList<>();
    int chats = 24;
    for (int chat = 0; chat < chats; chat++) {
      int minute = dice.nextInt(-2500, 2500);
      for (int turn = 0; turn < 1 + chat % 4; turn++) {
        minute += dice.nextInt(1, 600);
        spans.addAll(turn("chat" + chat, minute, dice));
      }
    }
    spans.add(aTurn("wordless", null, null).inScope("silent"));
    api.send(spans.toArray(TestSpan[]::new));
    for (int chat = 0; chat < chats; chat += 2) {
      String scores = "/conversations/" + api.read("chat" + chat).path("id").asString() + "/scores";
      api.post(scores, "{\"name\":\"solved\",\"value\":" + dice.nextInt(2) + "}").ok();
      api.post(scores, "{\"name\":\"mood\",\"label\":\"calm\"}").ok();
    }
  }

  private static List<TestSpan> turn(String chat, int minute, Random dice) {
    TestSpan turn =
        aTurn(chat, "q" + minute, "a")
            .with("gen_ai.agent.version", Arrays.asList("1.0", "a&b +c", null).get(dice.nextInt(3)))
            .with("user.id", "user" + dice.nextInt(3))
            .atMinute(minute);
    List<TestSpan> spans = new ArrayList<>(List.of(turn));
    spans.add(
        turn.child("chat")
            .with("gen_ai.operation.name", "chat")
            .with("gen_ai.request.model", dice.nextBoolean() ? "small" : "large")
            .with("gen_ai.usage.input_tokens", 100)
            .with("gen_ai.usage.cost", "0.01"));
    for (int tools = dice.nextInt(4); tools > 0; tools--) {
      spans.add(turn.tool(dice.nextBoolean() ? "pay" : "search"));
    }
    for (TestSpan span : spans) {
      if (dice.nextInt(4) == 0) {
        span.failing(List.of("down", "declined", "timed out", "no seat").get(dice.nextInt(4)));
      }
    }
    return spans;
  }
}
