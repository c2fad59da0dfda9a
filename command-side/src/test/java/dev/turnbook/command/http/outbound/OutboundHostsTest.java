package dev.turnbook.command.http.outbound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnbook.shared.failure.OperatorError;
import dev.turnbook.shared.failure.Refusal;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Only parses: nothing here connects. */
class OutboundHostsTest {
  private final OutboundHosts hosts = OutboundHosts.parse(" Hooks.test, tls.test:443,[::1]:8080,");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://hooks.test",
        "HTTPS://HOOKS.TEST:9/a?b=c",
        "https://tls.test/",
        "http://[::1]:8080/"
      })
  void aListedHostPasses(String url) {
    assertThat(hosts.require("url", url)).hasToString(url);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "hooks.test",
        "ftp://hooks.test",
        "http://sub.hooks.test",
        "http://hooks.test.other.test",
        "http://hooks.test@other.test",
        "http://user@hooks.test",
        "http://other.test#hooks.test",
        "http://hooks.test\\@other.test",
        "http://hooks.test:99999",
        "http://tls.test",
        "http://[::1]:8081"
      })
  void anyOtherUrlIsRefused(String url) {
    assertThatThrownBy(() -> hosts.require("url", url))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(OutboundHosts.SETTING);
  }

  @ParameterizedTest
  @ValueSource(strings = {"https://hooks.test", "*.hooks.test", "hooks.test/path", "a.test b.test"})
  void theSettingTakesOnlyHosts(String setting) {
    assertThatThrownBy(() -> OutboundHosts.parse(setting))
        .isInstanceOf(OperatorError.class)
        .hasMessageContaining(setting);
  }
}
