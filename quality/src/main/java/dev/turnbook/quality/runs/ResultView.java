package dev.turnbook.quality.runs;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.turnbook.quality.suites.TestCase;
import dev.turnbook.query.price.PricedUsage;
import dev.turnbook.shared.identity.Disclosing;
import dev.turnbook.shared.identity.Disclosure;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One trial of one case, as the API and the pages show it. Its id is also the id of its test.
 *
 * @param error why the chat could not be played to its end
 * @param wordsDeleted whether its turns and findings went with an expiry or an erasure
 * @param usage absent while no trace has come
 */
public record ResultView(
    String id,
    String runId,
    String suiteId,
    @JsonProperty("case") TestCase testCase,
    int trial,
    ResultState state,
    @Nullable String error,
    @Nullable Integer firstWrongTurn,
    boolean wordsDeleted,
    List<Finding> findings,
    List<TestTurn> turns,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable PricedUsage usage)
    implements Disclosing {
  @Override
  public void disclose(Disclosure disclosure) {
    disclosure.test(id);
    testCase.disclose(disclosure);
  }
}
