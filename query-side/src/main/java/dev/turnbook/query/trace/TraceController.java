package dev.turnbook.query.trace;

import dev.turnbook.reader.logs.LogEvents;
import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.shared.payload.ContentReader;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
class TraceController {
  private static final Pattern TRACE_ID = Pattern.compile("[0-9a-fA-F]{32}");

  private final ContentReader content;

  TraceController(ContentReader content) {
    this.content = content;
  }

  @GetMapping("/traces/{traceId}")
  @Needs(Scope.READ)
  ResponseEntity<byte[]> get(Caller caller, @PathVariable String traceId) {
    if (!TRACE_ID.matcher(traceId).matches()) {
      throw Refusal.invalid("traceId must be 32 hex digits, not " + Refusal.quote(traceId));
    }
    List<ReceivedSpan> spans =
        LogEvents.joined(
            Spans.distinctOfStored(
                content.trace(caller.workspace(), traceId.toLowerCase(Locale.ROOT))));
    if (spans.isEmpty()) {
      throw Refusal.notFound("No trace has the id " + traceId);
    }
    return ResponseEntity.ok()
        .contentType(MediaType.APPLICATION_JSON)
        .body(OtlpEncoding.JSON.write(Spans.toRequest(spans)));
  }
}
