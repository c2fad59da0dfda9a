package dev.turnbook.command.ingest.receiver;

import dev.turnbook.command.http.body.Body;
import dev.turnbook.command.http.body.BodyLimit;
import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import java.util.Set;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

/** OTLP over HTTP. */
@RestController
public record OtlpController(TraceReceiver traces, LogReceiver logs) {
  /** traceAI's exporters can only send here, and put the key in {@code X-Api-Key}. */
  public static final String TRACE_AI_PATH = "/tracer/v1/traces";

  /** The paths whose errors are {@code google.rpc.Status} messages. */
  public static final Set<String> PATHS =
      Set.of(
          "/traces",
          "/traces/v1/traces",
          "/v1/traces",
          TRACE_AI_PATH,
          "/v1/logs",
          "/traces/v1/logs");

  /** The limit of a body at any path, given that of exports. Voxli's paths keep Voxli's limit. */
  public static BodyLimit limitAt(String path, BodyLimit ofExports) {
    if (!PATHS.contains(path)) {
      return BodyLimit.STANDARD;
    }
    return path.startsWith("/traces")
        ? new BodyLimit(
            BodyLimit.STANDARD.bytes(),
            "; /v1/traces and /v1/logs take up to %d MiB".formatted(ofExports.bytes() >> 20))
        : ofExports;
  }

  @PostMapping({"/traces", "/traces/v1/traces", "/v1/traces", TRACE_AI_PATH})
  @Needs(Scope.INGEST)
  ResponseEntity<byte[]> traces(Caller caller, @RequestHeader HttpHeaders headers, Body body) {
    return export(traces, caller, headers, body);
  }

  @PostMapping({"/v1/logs", "/traces/v1/logs"})
  @Needs(Scope.INGEST)
  ResponseEntity<byte[]> logs(Caller caller, @RequestHeader HttpHeaders headers, Body body) {
    return export(logs, caller, headers, body);
  }

  private static ResponseEntity<byte[]> export(
      Receiver receiver, Caller caller, HttpHeaders headers, Body body) {
    OtlpEncoding encoding =
        OtlpEncoding.of(headers.getFirst(HttpHeaders.CONTENT_TYPE))
            .orElseThrow(
                () ->
                    new Refusal(
                        Refusal.Reason.UNSUPPORTED,
                        "Content-Type must be application/x-protobuf or application/json"));
    return ResponseEntity.ok()
        .header(HttpHeaders.CONTENT_TYPE, encoding.mediaType())
        .body(encoding.write(receiver.receive(caller, encoding, body.bytes())));
  }
}
