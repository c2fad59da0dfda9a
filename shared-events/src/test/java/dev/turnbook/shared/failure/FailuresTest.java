package dev.turnbook.shared.failure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class FailuresTest {
  @Test
  void aBadItemIsDescribedWithoutItsText() {
    Optional<String> cause =
        Failures.attempt(
            () -> {
              throw new IllegalStateException(
                  "wrapped", new IllegalArgumentException("my card is 4111"));
            });

    assertThat(cause.orElseThrow())
        .contains("IllegalArgumentException", "FailuresTest")
        .doesNotContain("4111");
  }

  @Test
  void aFullDiskIsNotTheItemsFault() {
    var full = new IllegalStateException(new SQLException("database or disk is full", null, 13));

    assertThatThrownBy(
            () ->
                Failures.attempt(
                    () -> {
                      throw full;
                    }))
        .isSameAs(full);
  }
}
