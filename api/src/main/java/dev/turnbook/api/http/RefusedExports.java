package dev.turnbook.api.http;

import com.google.rpc.Code;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.HashMap;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Counts the exports of spans or logs that were answered with an error, over HTTP or gRPC. */
@Component
public class RefusedExports {
  private static final Map<Code, String> CAUSES =
      Map.of(
          Code.UNAUTHENTICATED, "key",
          Code.PERMISSION_DENIED, "key",
          Code.RESOURCE_EXHAUSTED, "too_large",
          Code.INVALID_ARGUMENT, "malformed",
          Code.UNAVAILABLE, "busy",
          Code.INTERNAL, "internal");

  private final Map<Integer, Counter> byRpcCode = new HashMap<>();

  /** Each cause is shown from the start, so that Prometheus sees its first refusal as a rise. */
  RefusedExports(MeterRegistry meters) {
    CAUSES.forEach(
        (code, cause) ->
            byRpcCode.put(
                code.getNumber(),
                Counter.builder("turnbook.exports.refused")
                    .description("Exports of spans or logs that were answered with an error")
                    .tag("cause", cause)
                    .register(meters)));
  }

  /** Passes over a code that is no refusal, such as {@code OK} or {@code CANCELLED}. */
  public void count(int rpcCode) {
    Counter counter = byRpcCode.get(rpcCode);
    if (counter != null) {
      counter.increment();
    }
  }
}
