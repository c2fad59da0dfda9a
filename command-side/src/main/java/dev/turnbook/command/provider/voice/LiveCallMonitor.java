package dev.turnbook.command.provider.voice;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.turnbook.command.provider.integration.Integration;
import dev.turnbook.command.provider.integration.Integrations;
import dev.turnbook.command.provider.integration.ProviderFailure;
import dev.turnbook.reader.span.ElevenLabsForm;
import dev.turnbook.reader.span.ElevenLabsTraces;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.shared.failure.Refusal;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.OptionalLong;
import tools.jackson.databind.JsonNode;

/** Follows one live voice call until it ends. */
final class LiveCallMonitor {
  private static final Duration MAX_DURATION = Duration.ofHours(4);
  private static final Duration CHECK_EVERY = Duration.ofMillis(500);
  private static final int MAX_SPANS = 20_000;
  private static final int MAX_RECONNECTIONS = 20;
  private static final int MAX_FAILURES_IN_A_ROW = 5;

  private final Services services;
  private final Integration integration;
  private final String callId;
  private final Instant start;
  private final ReplayedSpans replays = new ReplayedSpans();
  private volatile boolean stopped;
  private int spanCount;
  private int failuresInARow;

  record Services(
      ElevenLabsApi api, VoiceCallSender intake, Integrations integrations, Clock clock) {}

  LiveCallMonitor(Services services, Integration integration, String callId) {
    this.services = services;
    this.integration = integration;
    this.callId = callId;
    this.start = services.clock.instant();
  }

  MonitorSocket connect() throws InterruptedException {
    MonitorSocket socket =
        MonitorSocket.open(
            services.api.monitorAddress(integration, callId),
            requireNonNull(integration.credentials().apiKey()));
    replays.reconnected();
    return socket;
  }

  void stop() {
    stopped = true;
  }

  void follow(MonitorSocket first) throws InterruptedException {
    for (int reconnections = 0; ; reconnections++) {
      try (MonitorSocket socket = reconnections == 0 ? first : connect()) {
        read(socket);
        return;
      } catch (ProviderFailure e) {
        boolean lasting = e.status() >= 300 && e.status() < 500 && e.status() != 429;
        if (e.status() != 413 && hasEnded()) {
          return;
        }
        if (lasting
            || ++failuresInARow >= MAX_FAILURES_IN_A_ROW
            || reconnections >= MAX_RECONNECTIONS) {
          note("Monitoring stopped. " + e.detail());
          return;
        }
        note(e.detail());
      }
      for (int checks = 1 << (failuresInARow - 1); checks > 0; checks--) {
        Thread.sleep(CHECK_EVERY.toMillis());
        if (!isWanted()) {
          return;
        }
      }
    }
  }

  private void read(MonitorSocket socket) throws InterruptedException {
    boolean stored = false;
    while (true) {
      MonitorSocket.Event event = socket.next(CHECK_EVERY);
      if (event instanceof MonitorSocket.Ended || !isWanted()) {
        return;
      }
      if (event instanceof MonitorSocket.Broken broken) {
        throw broken.failure();
      }
      if (event instanceof MonitorSocket.Text text && take(text.json()) && !stored) {
        stored = true;
        failuresInARow = 0;
        services.integrations.noteSuccess(integration);
      }
    }
  }

  /** Returns whether the message had spans that are now stored. */
  private boolean take(String json) {
    try {
      JsonNode message = VoiceCallSender.parse(json.getBytes(UTF_8));
      if (message.path("resourceSpans").isEmpty()) {
        return false;
      }
      List<ReceivedSpan> spans = replays.withFirstIds(ElevenLabsSpans.read(message, callId));
      spanCount += spans.size();
      // As an edition, what this monitor hears replaces what an earlier one heard.
      services.intake.store(
          integration,
          ElevenLabsTraces.stamped(
              spans, callId, ElevenLabsForm.MONITORING, OptionalLong.of(start.toEpochMilli())));
      return true;
    } catch (Refusal e) {
      if (e.reason() == Refusal.Reason.UNAVAILABLE) {
        throw new ProviderFailure("Turnbook was too busy to store a monitoring message");
      }
      note("A monitoring message was left out: it was unreadable, or about another call");
      return false;
    }
  }

  private boolean isWanted() {
    if (stopped || services.integrations.find(integration.id()).isEmpty()) {
      return false;
    }
    if (spanCount > MAX_SPANS || services.clock.instant().isAfter(start.plus(MAX_DURATION))) {
      note(
          "Monitoring stopped at its limit of %d hours or %d spans"
              .formatted(MAX_DURATION.toHours(), MAX_SPANS));
      return false;
    }
    return true;
  }

  private boolean hasEnded() throws InterruptedException {
    try {
      return List.of("processing", "done", "failed")
          .contains(services.api.conversation(integration, callId).path("status").stringValue(""));
    } catch (ProviderFailure e) {
      return false;
    }
  }

  void note(String cause) {
    services.integrations.noteFailure(integration, cause);
  }
}
