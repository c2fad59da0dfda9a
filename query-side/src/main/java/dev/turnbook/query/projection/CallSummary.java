package dev.turnbook.query.projection;

import static java.util.Objects.requireNonNull;

import dev.turnbook.reader.label.Label;
import dev.turnbook.reader.label.LabelSources;
import dev.turnbook.reader.label.Labels;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.reader.turn.OpenCall;
import dev.turnbook.reader.turn.Step;
import dev.turnbook.reader.turn.Turn;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A growing call's labels and framework, from its open spans and the few settled ones that count.
 */
final class CallSummary {
  private List<ReceivedSpan> labelSources = List.of();
  private List<ReceivedSpan> frameworkSource = List.of();
  private List<Turn> firstWithModel = List.of();

  Map<Label, String> labels(OpenCall.Stretch stretch) {
    return Labels.of(both(labelSources, stretch.spans()));
  }

  @Nullable String framework(OpenCall.Stretch stretch) {
    return Frameworks.of(
        both(frameworkSource, stretch.spans()), both(firstWithModel, stretch.turns()));
  }

  void settle(OpenCall.Stretch stretch) {
    if (stretch.settledTurns() > 0) {
      labelSources = LabelSources.among(both(labelSources, stretch.settledSpans()));
      firstWithModel =
          both(firstWithModel, stretch.turns().subList(0, stretch.settledTurns())).stream()
              .filter(turn -> turn.steps().stream().anyMatch(step -> step.kind() == Step.Kind.LLM))
              .limit(1)
              .toList();
      frameworkSource =
          List.of(
              requireNonNull(
                  Frameworks.source(
                      both(frameworkSource, stretch.settledSpans()), firstWithModel)));
    }
  }

  /** Roughly what this takes in memory. */
  long bytes() {
    return Spans.bytesInMemory(both(labelSources, frameworkSource));
  }

  private static <T> List<T> both(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
