package dev.turnbook.quality.signals;

import dev.turnbook.query.signals.CodeUse;
import dev.turnbook.query.signals.Codes;
import dev.turnbook.query.signals.Exchange;
import dev.turnbook.query.signals.Signal;
import dev.turnbook.query.signals.SignalKind;
import dev.turnbook.query.signals.Surroundings;
import java.util.List;

/** The agent used an id or a code that neither the user, the instructions nor any tool gave. */
final class UnsupportedValues {
  private UnsupportedValues() {}

  static List<Signal> find(Surroundings at) {
    Exchange exchange = at.current();
    return exchange.codes().unsourced().stream()
        .filter(used -> hasNoSource(used.code(), at))
        .map(used -> signal(used, exchange))
        .toList();
  }

  /** Where the record may lack the source, there is no signal. */
  private static boolean hasNoSource(Codes.Code code, Surroundings at) {
    CodeUse.Sight sight = at.current().codes().sight();
    return (sight == CodeUse.Sight.PROMPT || sight == CodeUse.Sight.STEPS)
        && at.earlier(Surroundings.FAR)
            .map(Exchange::codes)
            .noneMatch(earlier -> earlier.knows(code) || earlier.sight() == CodeUse.Sight.GAPS)
        && (sight == CodeUse.Sight.PROMPT || at.seesStart());
  }

  private static Signal signal(CodeUse.Unsourced used, Exchange exchange) {
    String code = used.code().text();
    if (used.call() != CodeUse.Unsourced.IN_WORDS) {
      Exchange.Call call = exchange.calls().get(used.call());
      return Signal.of(
          SignalKind.UNSUPPORTED_VALUE,
          call.name(),
          List.of(call.message()),
          "%s was called with %s, which nothing before had given.".formatted(call.name(), code));
    }
    List<Integer> saying =
        exchange.assistant().stream()
            .filter(said -> said.text().contains(code))
            .map(Exchange.Said::message)
            .toList();
    return Signal.of(
        SignalKind.UNSUPPORTED_VALUE,
        "",
        saying.isEmpty() ? exchange.messages() : saying,
        "The agent used %s, which nothing before had given.".formatted(code));
  }
}
