package dev.turnbook.webapp.chat;

import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.query.conversation.trace.TraceQueries;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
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
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Shows a trace's spans, and one of them as it was received. */
@RestController
public record SpanPage(TraceQueries traces) {
  private static final int NEIGHBOURS = 50;

  /** Keeps an address short enough for any server. */
  private static final int MAX_OTHER_TRACES = 100;

  private static final Comparator<ReceivedSpan> OUTERMOST_FIRST =
      Comparator.<ReceivedSpan>comparingLong(span -> span.otlp().getStartTimeUnixNano())
          .thenComparingLong(span -> -span.otlp().getEndTimeUnixNano());

  /**
   * What the page shows.
   *
   * @param near the span and those just before and after it
   * @param total how many spans the trace has
   */
  public record Model(
      SignedInSession visit,
      ReceivedSpan span,
      String json,
      List<ReceivedSpan> near,
      int total,
      Excerpt excerpt) {}

  /**
   * @param spanId in lower case; empty for the trace's first span
   * @param otherTraces where to look if the trace in the path lacks the span
   */
  private record Address(String spanId, List<String> otherTraces, boolean whole) {
    static Address parse(PageQuery query) {
      return new Address(
          query.get("span").toLowerCase(Locale.ROOT),
          Pattern.compile("-")
              .splitAsStream(query.get("or"))
              .filter(id -> !id.isEmpty())
              .limit(MAX_OTHER_TRACES)
              .toList(),
          query.has("whole"));
    }
  }

  /** A step does not say which of its turn's traces has its span, so this takes them all. */
  public static String link(List<String> traceIds, @Nullable String spanId) {
    return PageQuery.NONE
        .with("span", spanId)
        .with(
            "or",
            traceIds.stream().skip(1).limit(MAX_OTHER_TRACES).collect(Collectors.joining("-")))
        .on(Links.ROOT + "/traces/" + traceIds.get(0) + "/spans");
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
      return Html.redirect(link(List.of(traceWith(visit, spanId, address.otherTraces())), spanId));
    }
    ReceivedSpan span = spans.get(index);
    String json =
        ValueFormatter.value(
            ExactJson.stored(OtlpEncoding.JSON.write(Spans.toRequest(List.of(span))))
                .at("/resourceSpans/0"));
    return Html.page(
        "chat/span",
        new Model(
            visit,
            span,
            json,
            spans.subList(
                Math.max(0, index - NEIGHBOURS), Math.min(spans.size(), index + NEIGHBOURS)),
            spans.size(),
            address.whole()
                ? Excerpt.WHOLE
                : new Excerpt(
                    200_000, 0, link(List.of(span.traceId()), span.id()) + "&whole=true")));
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
