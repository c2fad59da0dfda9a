package dev.turnbook.command.ingest.merge;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.concurrent.TimeUnit;
import org.springframework.stereotype.Component;

/** Counts and times merging. */
@Component
class MergeMeters {
  private final Timer batches;
  private final Counter traces;
  private final Counter pastLimit;
  private final Counter failed;

  MergeMeters(MeterRegistry registry) {
    batches =
        Timer.builder("turnbook.merge.batches")
            .description("Batches of due traces that were merged")
            .register(registry);
    traces =
        Counter.builder("turnbook.merge.traces")
            .description("Merges of a trace; a trace that arrives slowly has several")
            .register(registry);
    pastLimit = setAside(registry, "trace_limit");
    failed = setAside(registry, "failure");
  }

  void countBatch(int traceCount, long nanos) {
    batches.record(nanos, TimeUnit.NANOSECONDS);
    traces.increment(traceCount);
  }

  void countPastLimit(int spans) {
    pastLimit.increment(spans);
  }

  void countFailed(int spans) {
    failed.increment(spans);
  }

  private static Counter setAside(MeterRegistry registry, String cause) {
    return Counter.builder("turnbook.spans.set.aside")
        .description("Accepted spans that could not be merged; see GET /set-aside")
        .tag("cause", cause)
        .register(registry);
  }
}
