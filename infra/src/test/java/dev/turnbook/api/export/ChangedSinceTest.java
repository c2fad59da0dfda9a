package dev.turnbook.api.export;

import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.cli.Commands;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.shared.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChangedSinceTest {
  private final Api api = TestServer.shared().newWorkspace();

  @Test
  void givesAllRowsOfWhatChangedAndTheCursorToGoOnFrom() {
    api.send(aTurn("still", "q", "a"), aTurn("grows", "first", "a"));
    TestServer.shared().newWorkspace().send(aTurn("elsewhere", "q", "a"));
    Api.Reply all = export("turns", "start");
    assertThat(column(all, "external_id")).containsExactlyInAnyOrder("still", "grows");

    api.send(aTurn("grows", "second", "a").atMinute(1));
    Api.Reply changed = export("turns", nextCursor(all));

    assertThat(column(changed, "user_text")).containsExactly("first", "second");
    assertThat(export("turns", nextCursor(changed)).text()).isEmpty();
  }

  @Test
  void sharesItsCursorsWithTheFeed() {
    api.send(aTurn("first", "q", "a"));
    String ofFeed = api.get("/changes").ok().path("nextCursor").asString();
    api.send(aTurn("second", "q", "a"));

    Api.Reply changed = export("conversations", ofFeed);

    assertThat(column(changed, "external_id")).containsExactly("second");
    assertThat(api.get("/changes?cursor=" + nextCursor(changed)).ok().path("items")).isEmpty();
  }

  @Test
  void changesNameWhatHasGoneAndAReturnHidesNoErasure() {
    api.send(aTurn("withdrawn", "q", "a"));
    String withdrawn = api.read("withdrawn").path("id").asString();
    String erased = imported("erased");
    String returns = imported("returns");
    String cursor = nextCursor(export("changes", "start"));

    imported("erased");
    api.call("PUT", "/tests/withdrawn").ok();
    api.call("DELETE", "/conversations/" + erased).ok();
    api.call("DELETE", "/conversations/" + returns).ok();
    assertThat(api.call("DELETE", "/erasures/" + returns).status()).isEqualTo(204);
    imported("returns");

    Api.Reply changes = export("changes", cursor);
    assertThat(column(changes, "conversation_id"))
        .containsExactly(withdrawn, erased, returns, returns);
    assertThat(column(changes, "change"))
        .containsExactly("withdrawn", "erased", "erased", "updated");
    assertThat(column(export("conversations", cursor), "external_id")).containsExactly("returns");
  }

  @Test
  void filtersNarrowTheRowsButNotTheChanges() {
    api.send(aTurn("old", "parcel", "a").failing("boom"));
    String cursor = nextCursor(export("changes", "start"));
    api.send(aTurn("failed", "q", "a").failing("boom"), aTurn("found", "parcel", "a"));

    assertThat(column(export("turns&failed=true", cursor), "external_id"))
        .containsExactly("failed");
    assertThat(column(export("turns&q=parcel", cursor), "external_id")).containsExactly("found");
    assertThat(column(export("changes&failed=true", cursor), "change")).hasSize(2);
  }

  @Test
  void refusesWhatIsNoCursorOfThisWorkspace() {
    String foreign =
        TestServer.shared().newWorkspace().get("/changes").ok().path("nextCursor").asString();

    assertThat(
            List.of(
                "table=turns&changedSince=2026-03-03",
                "table=turns&changedSince=" + foreign,
                "table=turns&changedSince=start&asOf=2026-03-03T10:00:00Z",
                "table=changes"))
        .allSatisfy(
            query ->
                assertThat(api.get("/export?" + query).refusal()).startsWith("400 changedSince"));
  }

  @Test
  void theCommandEndsWithTheNextCursor(@TempDir Path folder) throws IOException {
    api.send(aTurn("first", "q", "a"));
    String cursor = runCommand("start", folder.resolve("all.ndjson"));
    api.send(aTurn("second", "q", "a"));

    runCommand(cursor, folder.resolve("new.ndjson"));

    assertThat(Files.readAllLines(folder.resolve("new.ndjson")))
        .singleElement()
        .asString()
        .contains("\"second\"");
  }

  private String runCommand(String cursor, Path file) {
    List<String> printed =
        Commands.run(
                Map.of("TURNBOOK_URL", api.url().toString(), "TURNBOOK_KEY", api.key()),
                "export",
                "turns",
                "--changed-since",
                cursor,
                "--out",
                file)
            .lines()
            .toList();
    assertThat(printed).hasSize(3).endsWith("exit 0");
    return printed.get(1);
  }

  private String imported(String chat) {
    return api.importMessages(chat, user("q")).ok().path("id").asString();
  }

  private Api.Reply export(String table, String cursor) {
    Api.Reply reply = api.get("/export?table=" + table + "&changedSince=" + cursor);
    assertThat(reply.status()).as(reply::text).isEqualTo(200);
    return reply;
  }

  private static String nextCursor(Api.Reply export) {
    return export.header("Turnbook-Next-Cursor");
  }

  private static List<String> column(Api.Reply export, String name) {
    return export.text().lines().map(row -> Json.OWN.readTree(row).path(name).asString()).toList();
  }
}
