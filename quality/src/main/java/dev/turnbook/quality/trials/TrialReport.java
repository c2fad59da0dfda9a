package dev.turnbook.quality.trials;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.turnbook.quality.review.Agreement;
import dev.turnbook.shared.identity.Disclosing;
import dev.turnbook.shared.identity.Disclosure;
import dev.turnbook.shared.score.Score;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a trial found, beside what is published and reviewed now.
 *
 * @param cost in US dollars; absent where the workspace's prices do not know the model
 * @param compared the verdicts whose conversation also has a published one
 * @param changed those of them with another label
 * @param agreement of the trial's verdicts with all reviewers; absent without {@code compareWith}
 * @param publishedAgreement the same for the published verdicts of the same conversations
 */
public record TrialReport(
    @JsonUnwrapped Trial trial,
    @Nullable BigDecimal cost,
    long compared,
    long changed,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Agreement agreement,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Agreement publishedAgreement,
    List<Result> results)
    implements Disclosing {

  /**
   * One conversation. It has a verdict, the cause of a failure, or neither while it is left.
   *
   * @param stale whether more was said or done since the verdict
   * @param published the label of the judge's published verdict
   * @param reviews the reviewers' scores of the whole conversation
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Result(
      String conversationId,
      String externalId,
      @Nullable Score verdict,
      boolean stale,
      @Nullable String cause,
      @Nullable String published,
      boolean changed,
      List<Score> reviews) {}

  @Override
  public void disclose(Disclosure disclosure) {
    results.forEach(result -> disclosure.conversation(result.conversationId()));
  }
}
