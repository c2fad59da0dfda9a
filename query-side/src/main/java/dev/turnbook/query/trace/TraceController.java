package dev.turnbook.query.trace;

import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
class TraceController {
  private final Traces traces;

  TraceController(Traces traces) {
    this.traces = traces;
  }

  @GetMapping("/traces/{traceId}")
  @Needs(Scope.READ)
  ResponseEntity<byte[]> get(Caller caller, @PathVariable String traceId) {
    return ResponseEntity.ok()
        .contentType(MediaType.APPLICATION_JSON)
        .body(OtlpEncoding.JSON.write(Spans.toRequest(traces.get(caller.workspace(), traceId))));
  }
}
