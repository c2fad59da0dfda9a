package dev.turnbook.quality.ask;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnbook.quality.models.ModelFailure;
import dev.turnbook.quality.models.ModelReply;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QuestionPromptTest {
  private static QuestionPrompt.Said read(String text) throws ModelFailure {
    return QuestionPrompt.read(new ModelReply(text, List.of(), ModelReply.Tokens.NONE));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"answer\": \"a\\nb\", \"evidence\": [{}]}",
        "Here it is:\n```json\n{\"evidence\": [{}], \"answer\": \"a\nb\"}\n```\nAnything else?"
      })
  void theJsonIsFoundWhereverItStands(String text) throws ModelFailure {
    assertThat(read(text).answer()).isEqualTo("a\nb");
    assertThat(read(text).quotes()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        " ",
        "{\"answer\": \"\"}",
        "{\"answer\": {}}",
        "{\"evidence\": []}",
        "{\"answer\": \"cut"
      })
  void aReplyWithoutAnAnswerIsUnusable(String text) {
    assertThatThrownBy(() -> read(text)).isInstanceOf(ModelFailure.class);
  }
}
