package dev.turnbook.infra.app.unlisted;

import dev.turnbook.infra.app.Html;
import dev.turnbook.infra.app.Query;
import dev.turnbook.infra.app.Slice;
import dev.turnbook.infra.session.Visit;
import dev.turnbook.query.trace.Traces;
import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.shared.json.ExactJson;
import java.util.List;
import java.util.Map;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Shows a trace as it was received. */
@RestController
public class RawTracePage {
  private static final String PATH = UnlistedPage.PATH + "/traces/";
  private static final int PAGE = 20;

  private final Traces traces;

  /** {@code spans} are one page of the trace's, earliest first. */
  public record Model(Visit visit, String traceId, Slice<ReceivedSpan> spans) {
    /** With its resource and scope. */
    public String json(ReceivedSpan span) {
      return ExactJson.stored(OtlpEncoding.JSON.write(Spans.toRequest(List.of(span))))
          .path("resourceSpans")
          .path(0)
          .toPrettyString();
    }
  }

  RawTracePage(Traces traces) {
    this.traces = traces;
  }

  public static String link(String traceId) {
    return PATH + traceId;
  }

  @GetMapping(PATH + "{traceId}")
  @Needs(Scope.READ)
  ResponseEntity<byte[]> trace(
      Visit visit, @PathVariable String traceId, @RequestParam Map<String, String> fields) {
    List<ReceivedSpan> spans =
        traces.get(visit.workspace(), traceId).stream().sorted(ReceivedSpan.BY_START).toList();
    return Html.page(
        "unlisted/trace", new Model(visit, traceId, Slice.of(spans, new Query(fields), PAGE)));
  }
}
