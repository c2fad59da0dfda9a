package dev.turnbook.quality.signals;

import dev.turnbook.query.signals.CodeUse;
import dev.turnbook.query.signals.Exchange;
import dev.turnbook.query.signals.Signal;
import dev.turnbook.query.signals.SignalKind;
import dev.turnbook.query.signals.Surroundings;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The agent used an id or a code that neither the user, the instructions nor any tool gave. */
final class UnsupportedValues {
  private static final String DIGIT = "(zero|oh|one|two|three|four|five|six|seven|eight|nine)";

  /** Digits in words, and what masking leaves of a value. Either may be a code's source. */
  private static final Pattern HIDDEN_SOURCE =
      Pattern.compile(
          "\\b(%s[ ,-]{1,2}){2}%s\\b|\\[[a-z_-]{1,32}:[a-z]{6,32}]".formatted(DIGIT, DIGIT));

  private UnsupportedValues() {}

  static List<Signal> find(Surroundings at) {
    Exchange exchange = at.current();
    if (exchange.codes().unsourced().isEmpty() || mayLackSources(at)) {
      return List.of();
    }
    return exchange.codes().unsourced().stream()
        .filter(
            used ->
                at.earlier(Surroundings.FAR)
                    .noneMatch(earlier -> earlier.codes().knows(used.code())))
        .map(used -> signal(used, exchange))
        .toList();
  }

  private static boolean mayLackSources(Surroundings at) {
    CodeUse.Sight sight = at.current().codes().sight();
    boolean seesAll =
        sight == CodeUse.Sight.PROMPT || (sight == CodeUse.Sight.STEPS && at.seesStart());
    return !seesAll
        || at.earlier(Surroundings.FAR)
            .anyMatch(earlier -> earlier.codes().sight() == CodeUse.Sight.GAPS)
        || Stream.concat(Stream.of(at.current()), at.earlier(Surroundings.NEAR))
            .flatMap(exchange -> exchange.user().stream())
            .anyMatch(said -> HIDDEN_SOURCE.matcher(Wording.plain(said.text())).find());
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
