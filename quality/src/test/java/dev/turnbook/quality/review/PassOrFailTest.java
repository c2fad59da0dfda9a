package dev.turnbook.quality.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.shared.score.Score;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PassOrFailTest {
  private static final LabelSet STARS =
      new LabelSet(
          "stars",
          List.of(
              new LabelSet.Choice("one", 1.0),
              new LabelSet.Choice("three", 3.0),
              new LabelSet.Choice("five", 5.0)));

  @ParameterizedTest
  @CsvSource({
    "verdict, good, 1, pass",
    "verdict, bad, , fail",
    "verdict, unsure, , ",
    "verdict, not-applicable, , ",
    "stars, one, 1, fail",
    "stars, three, 3, ",
    "stars, , 4, pass",
    "other, fail, 0.9, fail",
    "other, , 0.2, fail",
    "other, , 7, "
  })
  void aScoreIsReadByItsPlaceAmongItsSetsValues(
      String name, String label, Double value, String expected) {
    Score score = new Score(name, value, label, null, Score.Source.API, null, null, null);
    assertThat(new PassOrFail(List.of(LabelSet.DEFAULT, STARS)).of(score).label())
        .isEqualTo(expected);
  }
}
