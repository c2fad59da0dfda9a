package dev.turnbook.quality.ask;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.turnbook.quality.models.ModelReply;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a model said to a question.
 *
 * @param shortened how the conversation was cut; absent if the model got all of it
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Answer(
    String answer,
    String model,
    List<Citation> evidence,
    ModelReply.Tokens tokens,
    @Nullable String shortened) {
  @JsonProperty
  public boolean modelWritten() {
    return true;
  }
}
