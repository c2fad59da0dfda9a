package dev.turnbook.command.privacy.masking;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.payload.KeyedHash;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MaskerTest {
  private static final List<String> VALUES =
      List.of(
          "ann.o'neil+x@mail.example.co.uk",
          "jörg@müller.de",
          "(202) 555-0143",
          "555-123-4567",
          "2025550143",
          "+44 20 7946 0958",
          "+1 (555) 123-4567",
          "030 901820",
          "4111 1111 1111 1111",
          "4111-1111-1111-1111",
          "378282246310005",
          "078-05-1120",
          "DE89 3704 0044 0532 0130 00",
          "GB82WEST12345698765432",
          "CUST-991");

  private final Masker masker = masker("CUST-\\d+");

  private static Masker masker(String regex) {
    MaskingRules rules =
        new MaskingRules(
            List.of(SensitiveKind.values()),
            List.of("US", "DE"),
            List.of(new MaskingRules.Named("own", regex)));
    return new Masker(
        new TextMasker(
            new SensitiveTextFinder(rules), text -> new KeyedHash(new byte[32]).of("shop", text)));
  }

  private static String labels(String masked) {
    return masked.replaceAll("\\[(\\w+):[a-z]{14}]", "<$1>");
  }

  @Test
  void eachKindIsFoundWhole() {
    assertThat(labels(masker.text(String.join(", ", VALUES) + ".")))
        .isEqualTo(
            "<email>, <email>, <phone>, <phone>, <phone>, <phone>, <phone>, <phone>, <card>, <card>, <card>, <ssn>, <iban>, <iban>, <own>.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      call 202 555 0143 5 times | call <phone> 5 times
      4111 1111 1111 1111 12/29 123 | <card> 12/29 123
      room 12 202 555 0143 or 7 030 901820 | room 12 <phone> or 7 <phone>
      my SSN is 078051120 | my SSN is <ssn>
      请写信给ann@example.com谢谢 | 请写信给<email>谢谢
      /find?to=ann%40example.com&n=1 | /find?to=<email>&n=1
      {"cut":"hi\\n4111111111111111\\nann\\u0040example.com | {"cut":"hi\\n<card>\\n<email>
      {"n": 4111111111111111, "x": 1e2, "ssn":78051120, "ann@example.com":[true]} | {"n": "<card>", "x": 1e2, "ssn":78051120, "<email>":[true]}
      {"ssn":123456789,"order":123456789} | {"ssn":"<ssn>","order":123456789}
      [{"id":"2025550143","type":"tool_call"},{"id":"2025550143"}] | [{"id":"2025550143","type":"tool_call"},{"id":"<phone>"}]
      """)
  void valuesAreFoundAmongOtherThings(String sent, String stored) {
    assertThat(labels(masker.text(sent))).isEqualTo(stored);
  }

  @Test
  void lookAlikesStay() {
    for (String text :
        List.of(
            "4111 1111 1111 1112",
            "DE88370400440532013000",
            "000-12-3456",
            "2026-12-30 09:15:00",
            "2026-12-30T09:15:00.123456789+01:00",
            "1798712493",
            "1798712493123",
            "1798712493123456789",
            "37.7749295123",
            "0.4111111111111111",
            "201.255.50.143",
            "react@18.2.0",
            "call_2025550143",
            "41111111-1111-1111-2025-550143123456",
            "4111111111111111aaaaaaaaaaaaaaaa",
            "NS-1042 costs 1,299.00 on 12/30/2026")) {
      assertThat(masker.text(text)).isEqualTo(text);
    }
    String bookkeeping =
        "{\"role\":\"user\",\"input_tokens\":1234,\"created\":1798712493,\"timestamp\":\"2026-12-30T09:15:00Z\",\"tool_call_id\":\"abc1234\",\"pin\":%s}";
    assertThat(labels(masker("\\d{4}|[a-z]{4}").text(bookkeeping.formatted("1234"))))
        .isEqualTo(bookkeeping.formatted("\"<own>\""));
  }

  @Test
  void textMasksAlikeHoweverOftenItIsEncodedAndOnlyOnce() {
    Random random = new Random(5);
    List<String> gaps = List.of("\n", "\t", " \"", "\" ", " é ", " 😀", "\\ ", "; ");
    for (int round = 0; round < 300; round++) {
      String text = "";
      for (int i = 0; i < 3; i++) {
        text +=
            "and"
                + gaps.get(random.nextInt(gaps.size()))
                + VALUES.get(random.nextInt(VALUES.size()))
                + " ";
      }
      String encoded = text;
      int times = random.nextInt(4);
      for (int i = 0; i < times; i++) {
        encoded = Json.OWN.writeValueAsString(Map.of("v", encoded)).replace("@", "\\u0040");
      }

      String masked = masker.text(encoded);

      assertThat(masker.text(masked)).isEqualTo(masked);
      for (int i = 0; i < times; i++) {
        masked = Json.OWN.readTree(masked).path("v").asString();
      }
      assertThat(masked).isEqualTo(masker.text(text)).doesNotContainPattern("[\\d@]");
    }
  }

  @Test
  void aPatternThatRereadsTheTextMasksTheRestOfIt() {
    assertThat(labels(masker("a.*z|a").text("a ".repeat(20_000)))).matches("(<own> ){1,40}<own>");
  }
}
