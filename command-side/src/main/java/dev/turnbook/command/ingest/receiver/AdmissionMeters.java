package dev.turnbook.command.ingest.receiver;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Locale;
import org.springframework.stereotype.Component;

/** Counts the spans and log records that were accepted, and those rejected by cause. */
@Component
record AdmissionMeters(MeterRegistry registry) {
  AdmissionMeters {
    // Prometheus sees a counter's first rise only if it saw the counter at zero.
    for (OtlpSignal signal : OtlpSignal.values()) {
      accepted(registry, signal);
      for (Rejection cause : Rejection.values()) {
        rejected(registry, signal, cause);
      }
    }
  }

  void countAccepted(OtlpSignal signal, long items) {
    accepted(registry, signal).increment((double) items);
  }

  void countRejected(OtlpSignal signal, Rejection cause, long items) {
    rejected(registry, signal, cause).increment((double) items);
  }

  private static Counter accepted(MeterRegistry registry, OtlpSignal signal) {
    return Counter.builder(signal.meterPrefix() + ".accepted")
        .description("Written to the inbox, those sent again included")
        .register(registry);
  }

  private static Counter rejected(MeterRegistry registry, OtlpSignal signal, Rejection cause) {
    return Counter.builder(signal.meterPrefix() + ".rejected")
        .description("Left out of an export that was otherwise accepted")
        .tag("cause", cause.name().toLowerCase(Locale.ROOT))
        .register(registry);
  }
}
