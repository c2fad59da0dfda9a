package dev.turnbook.application.alerts;

import static dev.turnbook.application.alerts.WatchedRule.FAILURES;
import static dev.turnbook.application.alerts.WatchedRule.LOOPBACK;
import static dev.turnbook.application.alerts.WatchedRule.failedTurn;
import static dev.turnbook.application.alerts.WatchedRule.types;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.application.sync.LoopbackReceiver;
import dev.turnbook.command.http.outbound.OutboundHosts;
import dev.turnbook.infra.cli.Commands;
import dev.turnbook.infra.sqlite.SqliteFile;
import dev.turnbook.infra.support.Stores;
import dev.turnbook.infra.support.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Rules through the operator's commands. */
class AlertStorageTest {
  @TempDir Path folder;
  @AutoClose private final LoopbackReceiver receiver = new LoopbackReceiver();

  AlertStorageTest() throws IOException {}

  private void run(Map<String, String> settings, String data, Object... arguments) {
    Map<String, String> all =
        Stores.with(settings, "TURNBOOK_DATA", folder.resolve(data).toString());
    assertThat(Commands.run(all, arguments)).endsWith("exit 0");
  }

  @Test
  void aWaitingMessageKeepsItsUrlAndSecretThroughARotationAndAMigration() throws Exception {
    WatchedRule rule;
    receiver.answer = LoopbackReceiver.status(500);
    try (TestServer server = new TestServer(folder.resolve("live"), LOOPBACK)) {
      server.admin().send(failedTurn(server, "chat"));
      rule = WatchedRule.add(server, receiver, FAILURES + ",'filter':{'failed':true}");
      rule.until(read -> read.at("/delivery/failures").asInt() > 0);
    }
    Map<String, String> postgres =
        Stores.with(Stores.postgres(), OutboundHosts.SETTING, "127.0.0.1");

    run(Map.of("TURNBOOK_NEW_SECRET_KEY", Stores.SECRET_KEY), "live", "keys", "rotate-secret");
    run(postgres, "live", "migrate");

    receiver.calls.clear();
    receiver.answer = LoopbackReceiver.status(200);
    try (TestServer server = new TestServer(folder.resolve("live"), postgres)) {
      assertThat(rule.on(server).afterNextCheck().toString())
          .contains("\"above\":0.5", "\"failed\":\"true\"", "\"state\":\"firing\"");
      rule.on(server).afterDeliveries();
    }
    assertThat(types(receiver)).containsExactly("alert.started");
    LoopbackReceiver.Call call = receiver.calls.get(0);
    new com.standardwebhooks.Webhook(rule.secret()).verify(call.body(), call.headers());
  }

  @Test
  void aRestoreSendsNothingAndKeepsADeletedRuleDeleted() {
    WatchedRule kept;
    try (TestServer server = new TestServer(folder.resolve("live"), LOOPBACK)) {
      receiver.answer = LoopbackReceiver.status(410);
      WatchedRule deleted = WatchedRule.add(server, receiver, "'metric':'turns','below':1");
      deleted.until(read -> read.at("/delivery/failures").asInt() > 0);
      server.stop("runningJobs");
      kept = WatchedRule.add(server, receiver, "'metric':'turns','below':1");
      run(Map.of(), "live", "backup", folder.resolve("backup"));
      server.admin().call("DELETE", deleted.path()).ok();
      server.admin().post("/erasures", "{\"externalId\":\"chat\"}").ok();
    }

    run(
        Map.of(),
        "restored",
        "restore",
        folder.resolve("backup"),
        "--erasures",
        folder.resolve("live"));

    JdbcClient restored =
        JdbcClient.create(SqliteFile.besideServer(folder.resolve("restored/turnbook.db")));
    assertThat(restored.sql("SELECT id || state FROM alert_rule").query(String.class).list())
        .containsExactly(kept.id() + AlertState.NEW);
    assertThat(restored.sql("SELECT * FROM alert_message").query().listOfRows()).isEmpty();
    receiver.calls.clear();
    receiver.answer = LoopbackReceiver.status(200);
    try (TestServer server = new TestServer(folder.resolve("restored"), LOOPBACK)) {
      kept.on(server).afterNextCheck();
      kept.on(server).afterDeliveries();
    }
    assertThat(types(receiver)).containsExactly("alert.started");
  }
}
