package dev.turnbook.application.pull;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.command.http.outbound.OutboundHosts;
import dev.turnbook.infra.support.Stores;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.shared.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnlistedHostTest {
  @Test
  void aServerThatIsNotListedGetsNoConnection(@TempDir Path folder) throws IOException {
    try (var unlisted =
            ServerSocketChannel.open()
                .bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        FakeProvider provider = new FakeLangfuse(200)) {
      unlisted.configureBlocking(false);
      String url = "http://127.0.0.1:" + unlisted.socket().getLocalPort();
      Map<String, String> settings = new HashMap<>(Map.of(OutboundHosts.SETTING, provider.host()));
      try (TestServer server = new TestServer(folder, settings)) {
        Connected c = new Connected(server, provider);
        assertThat(
                c.api()
                    .post(
                        "/integrations",
                        Json.OWN.writeValueAsString(
                            Stores.with(provider.connection(), "baseUrl", url)))
                    .refusal())
            .startsWith("400")
            .contains(OutboundHosts.SETTING);

        for (int status : List.of(301, 302, 307, 308)) {
          provider.interference =
              call -> FakeProvider.Answer.status(status, "Location", url + call.path());
          assertThat(c.test().path("detail").asString()).contains("redirects are not followed");
          assertThat(c.lookUp("chat").refusal()).contains("redirects are not followed");
        }
        assertThat(unlisted.accept()).isNull();

        c.importChat("chat");
        server.close();
        settings.clear();
        provider.calls.clear();
        server.start();
        c.pass(Duration.ofMinutes(1));
        assertThat(c.lastError()).contains(OutboundHosts.SETTING);
        assertThat(provider.calls).isEmpty();
      }
    }
  }
}
