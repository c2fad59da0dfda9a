package dev.turnbook.command.privacy.masking;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.fuzz.Target;
import dev.turnbook.shared.payload.Sha256;
import java.util.List;

/** Any text, with every kind of masking on. */
public final class MaskingTarget implements Target {
  private static final SensitiveTextFinder FINDER =
      new SensitiveTextFinder(
          new MaskingRules(
              List.of(SensitiveKind.values()),
              List.of("US", "DE"),
              List.of(new MaskingRules.Named("own", "CUST-\\d+"))));

  public static Masker masker() {
    return new Masker(new TextMasker(FINDER, text -> Sha256.of(text.getBytes(UTF_8))));
  }

  @Override
  public List<byte[]> seeds() {
    return Target.utf8(
        "ann.o'neil+x@mail.example.co.uk, (202) 555-0143 or +44 20 7946 0958, CUST-991",
        "words ".repeat(100),
        "4111 1111 1111 1111 12/29, SSN 078-05-1120, DE89 3704 0044 0532 0130 00",
        "/find?to=ann%40example.com 请写信给ann\\u0040example.com\\n030 901820",
        "{\"n\": 4111111111111111, \"id\":\"2025550143\", \"a@b.de\":[\"{\\\"ssn\\\":123456789}\"]}");
  }

  @Override
  public void check(byte[] input) {
    String text = new String(input, UTF_8);
    String masked = masker().text(text);
    if (JsonMasker.canRead(text)) {
      assertThat(JsonMasker.canRead(masked)).as("still JSON: %s", masked).isTrue();
    }
    assertThat(masker().text(text + " ; write to ann@example.com ; 4111 1111 1111 1111"))
        .as("no text hides what follows it")
        .doesNotEndWith("4111 1111 1111 1111")
        .doesNotContain(" ; write to ann@example.com ; ");
  }
}
