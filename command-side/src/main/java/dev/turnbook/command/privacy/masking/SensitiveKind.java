package dev.turnbook.command.privacy.masking;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.turnbook.shared.failure.Refusal;
import java.util.Locale;
import java.util.stream.Stream;

/** The kinds of personal data that Turnbook finds without a custom pattern. */
enum SensitiveKind {
  EMAIL,
  PHONE,
  CARD,
  SSN,
  IBAN;

  @JsonValue
  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  static SensitiveKind named(String label) {
    return Stream.of(values())
        .filter(kind -> kind.label().equals(label))
        .findFirst()
        .orElseThrow(
            () ->
                Refusal.invalid(
                    "detect may hold email, phone, card, ssn and iban, not "
                        + Refusal.quote(label)));
  }
}
