package dev.turnbook.application.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.application.sync.LoopbackReceiver;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.quality.issues.IssueClient;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RegressionAlertTest {
  private static final String REGRESSED = "'metric':'regressedIssues','above':0";

  @TempDir Path folder;

  @Test
  void aResolvedIssueThatOccursAgainIsAnnouncedWithItsLinkAndNoWords() throws IOException {
    try (LoopbackReceiver receiver = new LoopbackReceiver();
        TestServer server = new TestServer(folder, WatchedRule.LOOPBACK)) {
      IssueClient issues = new IssueClient(server, server.admin());
      issues.fail("private-1", -5, "private");
      String id = issues.idOf("private");
      issues.patch(id, "state", "resolved").ok();
      WatchedRule rule =
          WatchedRule.add(
              server,
              receiver,
              REGRESSED + ",'filter':{'signal':'tool-error','cause':'" + id + "'}");
      WatchedRule ofOthers =
          WatchedRule.add(server, receiver, REGRESSED + ",'filter':{'environment':'staging'}");
      assertThat(rule.stateAfterNextCheck()).isEqualTo("ok");

      issues.fail("private-2", 1, "private");
      assertThat(rule.stateAfterNextCheck()).isEqualTo("firing");
      assertThat(ofOthers.stateAfterNextCheck()).isEqualTo("ok");
      rule.afterDeliveries();
      String body = receiver.calls.get(0).body();
      assertThat(body)
          .contains(
              "/app/issues/" + id,
              "resolved issues that occurred again is 1 over the last hour, which")
          .doesNotContain("private", "Gateway");

      issues.patch(id, "state", "resolved").ok();
      assertThat(rule.stateAfterNextCheck()).isEqualTo("ok");
    }
  }
}
