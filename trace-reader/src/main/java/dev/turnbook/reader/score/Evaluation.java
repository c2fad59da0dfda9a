package dev.turnbook.reader.score;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.span.Attributes;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.shared.score.Score;
import io.opentelemetry.proto.common.v1.AnyValue;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One evaluation result as it was sent: the attributes of a span, or of one of its events. */
public record Evaluation(Attributes attributes) {
  private static final String NAME = "gen_ai.evaluation.name";
  private static final String EVENT = "gen_ai.evaluation.result";
  private static final String VALUE = "gen_ai.evaluation.score.value";
  private static final Pattern NUMBER =
      Pattern.compile("-?\\d{1,30}(\\.\\d{1,30})?([eE][-+]?\\d{1,2})?");

  public static boolean anyIn(List<ReceivedSpan> spans) {
    for (ReceivedSpan span : spans) {
      if (span.attributes().get(NAME) != null || VoiceCallVerdicts.on(span) != null) {
        return true;
      }
      for (int i = 0; i < span.otlp().getEventsCount(); i++) {
        if (span.otlp().getEvents(i).getName().equals(EVENT)) {
          return true;
        }
      }
    }
    return false;
  }

  /** The named evaluations on a span: its own attributes first, then its events. */
  public static List<Evaluation> on(ReceivedSpan span) {
    return Stream.concat(
            Stream.concat(
                Stream.of(span.attributes()), Stream.ofNullable(VoiceCallVerdicts.on(span))),
            span.otlp().getEventsList().stream()
                .filter(event -> event.getName().equals(EVENT))
                .map(event -> new Attributes(event.getAttributesList())))
        .map(Evaluation::new)
        .filter(evaluation -> evaluation.text(NAME) != null)
        .toList();
  }

  public @Nullable String targetSpanId() {
    String id = text("gen_ai.evaluation.target_span_id");
    return id == null ? null : id.toLowerCase(Locale.ROOT).replaceFirst("^0x", "");
  }

  public @Nullable String responseId() {
    return text("gen_ai.response.id");
  }

  /** Makes the score. A value that is no number is used as the label, if there is no label. */
  public Score toScore(
      @Nullable String traceId, @Nullable String spanId, @Nullable Integer turnIndex) {
    Double value = value();
    String label = text("gen_ai.evaluation.score.label");
    return new Score(
        requireNonNull(text(NAME)),
        value,
        label == null && value == null ? text(VALUE) : label,
        text("gen_ai.evaluation.explanation"),
        Score.Source.TRACE,
        traceId,
        spanId,
        turnIndex);
  }

  private @Nullable Double value() {
    AnyValue sent = requireNonNullElse(attributes.get(VALUE), AnyValue.getDefaultInstance());
    double value =
        switch (sent.getValueCase()) {
          case DOUBLE_VALUE -> sent.getDoubleValue();
          case INT_VALUE -> (double) sent.getIntValue();
          case BOOL_VALUE -> sent.getBoolValue() ? 1 : 0;
          default ->
              NUMBER.matcher(sent.getStringValue()).matches()
                  ? Double.parseDouble(sent.getStringValue())
                  : Double.NaN;
        };
    return Double.isFinite(value) ? value : null;
  }

  private @Nullable String text(String key) {
    AnyValue sent = requireNonNullElse(attributes.get(key), AnyValue.getDefaultInstance());
    return switch (sent.getValueCase()) {
      case INT_VALUE -> Long.toString(sent.getIntValue());
      case BOOL_VALUE -> Boolean.toString(sent.getBoolValue());
      default -> sent.getStringValue().isBlank() ? null : sent.getStringValue();
    };
  }
}
