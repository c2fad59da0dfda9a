package dev.turnbook.reader.dialect;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.shape.Utterance;
import dev.turnbook.reader.span.ReceivedSpan;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;

/**
 * What one span says, whichever dialects it is written in. Values are read on demand, and what
 * cannot be read is then added to the flags.
 */
public final class Observation {
  private final ReceivedSpan span;
  private final List<Dialect> dialects;
  private final Activity activity;
  private @Nullable List<Utterance> inputMessages;
  private @Nullable List<Utterance> outputMessages;

  public Observation(ReceivedSpan span, Set<String> flags) {
    this.span = span;
    this.dialects = Dialects.on(new Fields(span, flags));
    this.activity = requireNonNullElse(first(dialects, Dialect::activity), Activity.OTHER);
  }

  public Activity activity() {
    return activity;
  }

  /** The name of the tool, data source, guardrail or model, else of the span. */
  public String name() {
    return requireNonNullElse(first(dialects, dialect -> dialect.name(activity)), span.name());
  }

  public @Nullable String callId() {
    return first(dialects, Dialect::callId);
  }

  /** JSON null when none was sent. */
  public JsonNode input() {
    return requireNonNullElse(
        first(dialects, dialect -> dialect.input(activity)), NullNode.getInstance());
  }

  /** JSON null when none was sent. */
  public JsonNode output() {
    return requireNonNullElse(
        first(dialects, dialect -> dialect.output(activity)), NullNode.getInstance());
  }

  public List<Utterance> inputMessages() {
    if (inputMessages == null) {
      inputMessages = requireNonNullElse(first(dialects, Dialect::inputMessages), List.of());
    }
    return inputMessages;
  }

  public List<Utterance> outputMessages() {
    if (outputMessages == null) {
      outputMessages = requireNonNullElse(first(dialects, Dialect::outputMessages), List.of());
    }
    return outputMessages;
  }

  /** Zero when none are reported. */
  public long inputTokens() {
    return requireNonNullElse(first(dialects, Dialect::inputTokens), 0L);
  }

  /** Zero when none are reported. */
  public long outputTokens() {
    return requireNonNullElse(first(dialects, Dialect::outputTokens), 0L);
  }

  /** Null unless the span failed. */
  public @Nullable String error() {
    return first(dialects, Dialect::error);
  }

  private static <T> @Nullable T first(
      List<Dialect> dialects, Function<Dialect, @Nullable T> question) {
    for (Dialect dialect : dialects) {
      T answer = question.apply(dialect);
      if (answer != null) {
        return answer;
      }
    }
    return null;
  }
}
