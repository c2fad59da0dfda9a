package dev.turnbook.quality.signals;

import static dev.turnbook.quality.signals.Dialogue.user;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.query.signals.SignalKind;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UserSignalsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          I want to cancel my order | I want to CANCEL my order, please! | 1
          Ich möchte mein Geld zurück | Ich möchte mein Geld zurück! | 1
          It is the blue one | I already told you: blue. | 1
          What is the weather like in Paris today? | What is the weather like in Rome today? | 0
          Yes, please go ahead with it | Yes, please go ahead with it | 0
          Number two | Number two | 0
          """)
  void aRepeatHasTheSameWordsOrSaysThatItIsOne(String first, String second, int signals) {
    assertThat(user(first).agent("a").then(second).signals(SignalKind.USER_REPEATED))
        .hasSize(signals)
        .allMatch(signal -> signal.messageIndexes().equals(List.of(2)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          That’s not what I asked. | 1
          No, I said Tuesday. | 1
          Sorry, I meant the other card. | 1
          You booked the wrong day. | 1
          No, that's all. | 0
          Tell me if that is wrong. | 0
          That's exactly what I meant. | 0
          I ordered it by mistake. | 0
          """)
  void aCorrectionFollowsAnEarlierMessage(String text, int signals) {
    assertThat(user("q").agent("a").then(text).signals(SignalKind.USER_CORRECTED)).hasSize(signals);
    assertThat(new Dialogue().agent("Hello").then(text).signals(SignalKind.USER_CORRECTED))
        .isEmpty();
  }
}
