package dev.turnbook.query.conversation;

import static dev.turnbook.infra.support.Chats.assistant;
import static dev.turnbook.infra.support.Chats.texts;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Chats;
import dev.turnbook.infra.support.TestServer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ListingTest {
  private final Api api = TestServer.shared().newWorkspace();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          limit=1000                                          | built newer older
          source=imported                                     | newer older
          source=traces                                       | built
          failed=true                                         | built
          failed=false&differs=false                          | older
          differs=true                                        | newer
          from=2026-02-03T00:00:00Z                           | built newer
          to=2026-02-03T01:00:00+01:00                        | older
          metadata.plan=pro&metadata.seats=3                  | newer
          metadata.plan=pro                                   | newer older
          metadata.owner.teams=ops                            | older
          externalId=older&source=imported                    | older
          """)
  void filtersNarrowTheListWhichIsNewestFirst(String query, String expected) {
    Map<String, Object> older =
        Map.of("plan", "pro", "owner", Map.of("teams", List.of("dev", "ops")));
    api.importWith(
        "older", Map.of("startedAt", "2026-02-01T00:00:00Z", "metadata", older), user("Hello"));
    api.importWith(
        "newer",
        Map.of("startedAt", "2026-02-03T00:00:00Z", "metadata", Map.of("plan", "pro", "seats", 3)),
        user("Hello"),
        assistant("Hi"));
    api.send(
        aTurn("newer", "Hello", "Something else"), aTurn("built", "q", null).failing("timed out"));

    assertThat(String.join(" ", api.listed(query))).isEqualTo(expected);
  }

  @Test
  void pagesThroughEqualStartsLoseAndRepeatNothing() {
    List<String> chats = Stream.generate(Chats::newChat).limit(5).toList();
    chats.forEach(
        chat -> api.importWith(chat, Map.of("startedAt", "2026-01-01T00:00:00Z"), user("q")));

    List<String> seen = new ArrayList<>(api.listed("limit=2"));
    JsonNode page = api.get("/conversations?limit=2").ok();
    while (!page.path("nextCursor").isNull()) {
      page = api.get("/conversations?limit=2&cursor=" + page.path("nextCursor").asString()).ok();
      page.path("items").forEach(item -> seen.add(item.path("externalId").asString()));
    }

    assertThat(seen).containsExactlyInAnyOrderElementsOf(chats);
  }

  @Test
  void idsThatLookAlikeStayApart() {
    List<String> chats = List.of("a b", "a/b", "a%2Fb", "a+b", "A B", "a\u0000b", "a' OR '1'='1");
    chats.forEach(chat -> api.send(aTurn(chat, chat, "a")));

    assertThat(chats).allSatisfy(chat -> assertThat(texts(api.read(chat))).startsWith(chat));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cursr=x                        | "cursr" is no query parameter
          cursor=x                       | cursor is not
          cursor=dGVzdHM6YQ              | cursor is not
          limit=0                        | limit must be from 1 to 1000
          limit=1001                     | limit must be from 1 to 1000
          failed=maybe                   | failed must be true or false
          source=import                  | source must be traces or imported
          from=yesterday                 | from must be a time
          source=traces&source=imported  | more than once
          externalId=%FF                 | not valid percent-encoded
          """)
  void aBadQueryIsRefused(String query, String detail) {
    assertThat(api.get("/conversations?" + query).refusal()).startsWith("400").contains(detail);
  }
}
