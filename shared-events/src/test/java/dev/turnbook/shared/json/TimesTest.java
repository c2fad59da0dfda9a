package dev.turnbook.shared.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnbook.shared.failure.Refusal;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-03-03T09:00:00Z",
        "2026-03-03t09:00:00z",
        "2026-03-03T10:00:00+01:00",
        "2026-03-03T10:00:00+0100",
        "2026-03-03 10:00:00+01",
        "2026-03-03 09:00:00",
        "2026-03-03T09:00:00.000",
        "2026-03-03T09:00",
        "2026-03-03T03:30:00-05:30"
      })
  void spellingsOfOneTimeReadAlike(String spelling) {
    assertThat(Times.parse("startedAt", spelling)).isEqualTo("2026-03-03T09:00:00Z");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "03/04/2026",
        "2026-02-30T00:00:00Z",
        "2026-03-03",
        "1772528400",
        "",
        "+99999-01-01T00:00:00Z"
      })
  void anythingElseIsRefusedByItsField(String text) {
    assertThatThrownBy(() -> Times.parse("startedAt", text))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("startedAt");
  }
}
