package dev.turnbook.application.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnbook.shared.failure.OperatorError;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
  private static Settings withPublicUrl(String url) {
    return Settings.from(new Environment(Map.of("TURNBOOK_PUBLIC_URL", url)));
  }

  @Test
  void aPublicUrlLosesItsLastSlash() {
    assertThat(withPublicUrl("https://localhost:8443/").publicUrl())
        .hasToString("https://localhost:8443");
    assertThat(withPublicUrl("").publicUrl()).isNull();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "localhost",
        "ftp://localhost",
        "http://me:hush@localhost",
        "http://localhost/hush",
        "http://localhost?hush",
        "http://localhost:99999",
        "http://local host"
      })
  void aPublicUrlIsOnlyASchemeAndAHost(String url) {
    assertThatThrownBy(() -> withPublicUrl(url))
        .isInstanceOf(OperatorError.class)
        .hasMessageStartingWith("TURNBOOK_PUBLIC_URL must be")
        .hasMessageNotContaining("hush");
  }
}
