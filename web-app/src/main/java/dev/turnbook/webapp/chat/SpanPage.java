package dev.turnbook.webapp.chat;

import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.query.conversation.trace.ChatSpans;
import dev.turnbook.query.conversation.trace.SpanHome;
import dev.turnbook.query.conversation.trace.SpanHomes;
import dev.turnbook.query.conversation.trace.TraceQueries;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.reader.dialect.Activity;
import dev.turnbook.reader.dialect.Observation;
import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.reader.shape.ParsedValues;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.reader.turn.Step;
import dev.turnbook.reader.turn.TraceContents;
import dev.turnbook.reader.turn.TraceContentsCache;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.shared.json.ExactJson;
import dev.turnbook.webapp.page.Html;
import dev.turnbook.webapp.page.Links;
import dev.turnbook.webapp.page.PageQuery;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/**
 * Shows a trace's spans, and one of them as it was received or, for a model call, as it is read.
 */
@RestController
public record SpanPage(TraceQueries traces, SpanHomes homes, TraceContentsCache reader) {
  private static final int NEIGHBOURS = 50;
  private static final int JSON_CHARS = 200_000;
  private static final int MESSAGE_CHARS = 20_000;
  private static final int MESSAGE_LINES = 200;

  /** Keeps an address short enough for any server. */
  private static final int MAX_OTHER_TRACES = 100;

  private static final Comparator<ReceivedSpan> OUTERMOST_FIRST =
      Comparator.<ReceivedSpan>comparingLong(span -> span.otlp().getStartTimeUnixNano())
          .thenComparingLong(span -> -span.otlp().getEndTimeUnixNano());

  /** A way to look at a span. Only a model call has the last two. */
  public enum View {
    RAW("Raw span"),
    MESSAGES("Messages"),
    JSON("JSON");

    private final String title;

    View(String title) {
      this.title = title;
    }

    public String title() {
      return title;
    }

    private @Nullable String parameter() {
      return this == RAW ? null : name().toLowerCase(Locale.ROOT);
    }
  }

  /** The model call that a span records. */
  public record ModelCall(Step step, ModelCallView messages) {}

  /**
   * What the page shows.
   *
   * @param call null unless the span is a model call's
   * @param near the span and those just before and after it
   * @param total how many spans the trace has
   */
  public record Model(
      SignedInSession visit,
      ReceivedSpan span,
      SpanHome home,
      View view,
      @Nullable ModelCall call,
      List<ReceivedSpan> near,
      int total,
      Excerpt excerpt) {

    public String json() {
      return ValueFormatter.value(
          ExactJson.stored(OtlpEncoding.JSON.write(Spans.toRequest(List.of(span))))
              .at("/resourceSpans/0"));
    }

    public String linkTo(View other) {
      return link(List.of(span.traceId()), span.id(), other);
    }
  }

  /**
   * @param spanId in lower case; empty for the trace's first span
   * @param otherTraces where to look if the trace in the path lacks the span
   */
  private record Address(String spanId, List<String> otherTraces, View view, boolean whole) {
    static Address parse(PageQuery query) {
      return new Address(
          query.get("span").toLowerCase(Locale.ROOT),
          Pattern.compile("-")
              .splitAsStream(query.get("or"))
              .filter(id -> !id.isEmpty())
              .limit(MAX_OTHER_TRACES)
              .toList(),
          Stream.of(View.values())
              .filter(view -> query.get("as").equals(view.parameter()))
              .findFirst()
              .orElse(View.RAW),
          query.has("whole"));
    }
  }

  /** A step does not say which of its turn's traces has its span, so this takes them all. */
  public static String link(List<String> traceIds, @Nullable String spanId) {
    return link(traceIds, spanId, View.RAW);
  }

  /**
   * The ids are hex digits, which need no escaping. A chat's page makes hundreds of these links.
   */
  public static String link(List<String> traceIds, @Nullable String spanId, View view) {
    StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
    if (spanId != null) {
      query.add("span=" + spanId);
    }
    if (view != View.RAW) {
      query.add("as=" + view.parameter());
    }
    if (traceIds.size() > 1) {
      int end = Math.min(traceIds.size(), 1 + MAX_OTHER_TRACES);
      query.add("or=" + String.join("-", traceIds.subList(1, end)));
    }
    return Links.ROOT + "/traces/" + traceIds.get(0) + "/spans" + query;
  }

  @GetMapping(Links.ROOT + "/traces/{traceId}/spans")
  @Needs(Scope.READ)
  ResponseEntity<byte[]> show(
      SignedInSession visit, @PathVariable String traceId, RawParameters raw) {
    Address address = Address.parse(PageQuery.of(raw));
    String spanId = address.spanId();
    List<ReceivedSpan> spans =
        traces.get(visit.workspace(), traceId).stream().sorted(OUTERMOST_FIRST).toList();
    int index =
        spanId.isEmpty() ? 0 : spans.stream().map(ReceivedSpan::id).toList().indexOf(spanId);
    if (index < 0) {
      return Html.redirect(
          link(List.of(traceWith(visit, spanId, address.otherTraces())), spanId, address.view()));
    }
    ReceivedSpan span = spans.get(index);
    ChatSpans share = ChatSpans.with(span, spans);
    ModelCall call = modelCall(span, share);
    View view = call == null ? View.RAW : address.view();
    return Html.page(
        "chat/span",
        new Model(
            visit,
            span,
            homes.of(visit.workspace(), span, share),
            view,
            call,
            spans.subList(
                Math.max(0, index - NEIGHBOURS), Math.min(spans.size(), index + NEIGHBOURS)),
            spans.size(),
            address.whole()
                ? Excerpt.WHOLE
                : new Excerpt(
                    view == View.MESSAGES ? MESSAGE_CHARS : JSON_CHARS,
                    MESSAGE_LINES,
                    link(List.of(span.traceId()), span.id(), view) + "&whole=true")));
  }

  /** The rest of the trace is read only for a span that may be a model call's. */
  private @Nullable ModelCall modelCall(ReceivedSpan span, ChatSpans share) {
    if (new Observation(span, new ParsedValues()).activity() != Activity.MODEL) {
      return null;
    }
    TraceContents contents = reader.read(share.spans());
    for (Turn turn : contents.turns()) {
      for (Step step : turn.steps()) {
        if (step.kind() == Step.Kind.LLM && span.id().equals(step.spanId())) {
          StepAgents agents = new StepAgents(turn.steps(), contents.context().steps());
          String question = turn.user() == null ? null : turn.user().text();
          return new ModelCall(step, new ModelCallViews(turn.steps(), agents, question).of(step));
        }
      }
    }
    return null;
  }

  private String traceWith(SignedInSession visit, String spanId, List<String> candidates) {
    return candidates.stream()
        .filter(
            id ->
                traces.get(visit.workspace(), id).stream()
                    .anyMatch(span -> span.id().equals(spanId)))
        .findFirst()
        .orElseThrow(() -> Refusal.notFound("This trace has no span " + Refusal.quote(spanId)));
  }
}
