package dev.turnbook.quality.runs;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All of a result that may quote a conversation. Its JSON is a stored format.
 *
 * @param error why the chat could not be played to its end
 */
record ResultWords(List<Exchange> exchanges, List<Finding> findings, @Nullable String error) {
  static final ResultWords NONE = new ResultWords(List.of(), List.of(), null);

  ResultState state() {
    if (error != null) {
      return ResultState.ERROR;
    }
    // A case that asserts nothing has shown nothing.
    return Stream.of(
            ResultState.FAILED, ResultState.ERROR, ResultState.UNDECIDED, ResultState.PASSED)
        .filter(state -> findings.stream().anyMatch(finding -> finding.state() == state))
        .findFirst()
        .orElse(ResultState.UNDECIDED);
  }

  /** The turn that the agent did not answer, or the first that failed an assertion; 0 if none. */
  int firstWrongTurn() {
    return IntStream.concat(
            IntStream.rangeClosed(1, exchanges.size())
                .filter(turn -> exchanges.get(turn - 1).reply() == null),
            findings.stream()
                .filter(finding -> finding.state() == ResultState.FAILED)
                .flatMap(finding -> Stream.ofNullable(finding.turn()))
                .mapToInt(Integer::intValue))
        .min()
        .orElse(0);
  }

  List<Integer> latencies() {
    return exchanges.stream().flatMap(exchange -> Stream.ofNullable(exchange.latencyMs())).toList();
  }
}
