package dev.turnbook.webapp.list;

import dev.turnbook.query.conversation.FailureCauses;
import dev.turnbook.query.conversation.SignalCauses;
import dev.turnbook.query.conversation.SignalFilter;
import dev.turnbook.query.conversation.SignalWords;
import dev.turnbook.query.figures.facts.FailureCause;
import dev.turnbook.query.signals.Signal;
import dev.turnbook.query.signals.SignalKind;
import dev.turnbook.webapp.page.Formats;
import java.util.ArrayList;
import java.util.List;
import org.springframework.stereotype.Component;

/** Says in words which signal and which issue the list asks for. */
@Component
record SignalConditions(SignalCauses signals, FailureCauses failures) {
  List<Condition> of(String workspace, SignalFilter filter) {
    List<Condition> conditions = new ArrayList<>();
    SignalKind kind = filter.kind();
    if (kind != null) {
      conditions.add(Condition.onChat("Signal: " + SignalWords.of(kind).name(), "signal"));
    }
    List<String> causes = filter.causes();
    if (!causes.isEmpty()) {
      String others =
          causes.size() == 1 ? "" : ", or " + Formats.count(causes.size() - 1, "other cause");
      conditions.add(
          Condition.onChat("Cause: " + name(workspace, causes.get(0)) + others, "cause"));
    }
    return conditions;
  }

  private String name(String workspace, String cause) {
    return signals
        .example(workspace, cause)
        .map(SignalConditions::name)
        .or(() -> failures.withId(workspace, cause).map(SignalConditions::name))
        .or(() -> signals.judge(workspace, cause).map(judge -> "Failed by the judge " + judge))
        .orElse("one that is no longer on record");
  }

  private static String name(Signal signal) {
    String kind = SignalWords.of(signal.kind()).name();
    return signal.subject().isEmpty() ? kind : "%s (%s)".formatted(kind, signal.subject());
  }

  private static String name(FailureCause failure) {
    String what = failure.kind().equals(FailureCause.TURN) ? "A turn" : failure.name();
    return what
        + " failed"
        + (failure.pattern() == null ? "" : " with “" + failure.pattern() + "”");
  }
}
