package dev.turnbook.command.ingest.receiver;

import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestServer;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IngestMetersTest {
  @Test
  void spansAreCountedAsAcceptedOrByTheCauseOfTheirRejection(@TempDir Path folder) {
    try (TestServer server = new TestServer(folder)) {
      Api api = server.admin();
      api.send(aTurn("one", "q", "a"), aTurn("two", "q", "a"), aTurn("x".repeat(5000), "q", "a"));

      await()
          .untilAsserted(
              () ->
                  assertThat(api.call("GET", "/metrics").text().lines())
                      .contains(
                          "turnbook_spans_accepted_total 2.0",
                          "turnbook_spans_rejected_total{cause=\"overlong_id\"} 1.0",
                          "turnbook_spans_rejected_total{cause=\"invalid_id\"} 0.0",
                          "turnbook_merge_traces_total 2.0",
                          "turnbook_merge_batches_seconds_count 1"));
    }
  }
}
