package dev.turnbook.command.provider.voice;

import dev.turnbook.command.http.body.MemoryBudget;
import dev.turnbook.command.provider.integration.DeliveryCounter;
import dev.turnbook.command.provider.integration.Integration;
import dev.turnbook.command.provider.integration.Integrations;
import dev.turnbook.reader.otlp.HeapFootprint;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Needs;
import java.io.InputStream;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

/**
 * Takes providers' webhooks. Until a signature has been checked, nothing that was sent is written.
 */
@RestController
class CallWebhookController {
  private static final int MAX_AT_ONCE = 64;
  private static final int SHARED_BYTES = 32 << 20;

  /** Senders without a key must leave most of the web server's threads to those with one. */
  private final Semaphore places = new Semaphore(MAX_AT_ONCE);

  private final Semaphore sharedBytes = new Semaphore(SHARED_BYTES);
  private final Integrations integrations;
  private final DeliveryCounter counter;
  private final VoiceCallSender intake;
  private final MemoryBudget budget;
  private final Clock clock;

  record Answer(boolean stored) {}

  CallWebhookController(
      Integrations integrations,
      DeliveryCounter counter,
      VoiceCallSender intake,
      MemoryBudget budget,
      Clock clock) {
    this.budget = budget;
    this.integrations = integrations;
    this.counter = counter;
    this.intake = intake;
    this.clock = clock;
  }

  @PostMapping("/webhooks/{id}")
  @Needs.Open
  Answer receive(@PathVariable String id, @RequestHeader HttpHeaders headers, InputStream body) {
    Integration integration = integrations.find(id).orElseThrow(CallWebhookController::unknown);
    WebhookReader hook = WebhookReader.of(integration).orElseThrow(CallWebhookController::unknown);
    try {
      boolean stored = admit(integration, hook, headers, body);
      counter.accepted(integration);
      return new Answer(stored);
    } catch (Refusal refusal) {
      // Only the refusal of a proof is sure not to quote the call.
      counter.refused(
          integration,
          refusal.reason() == Refusal.Reason.NO_KEY
              ? refusal.detail()
              : "It was answered with %d; the provider's delivery log has the reason"
                  .formatted(refusal.reason().status()));
      throw refusal;
    }
  }

  private boolean admit(
      Integration integration, WebhookReader hook, HttpHeaders headers, InputStream body) {
    SignatureCheck proof = hook.authentication().begin(headers, clock.instant());
    if (headers.getContentLength() > (long) hook.maxMib() << 20) {
      throw SignedBodyStream.tooLarge(hook.maxMib());
    }
    if (!places.tryAcquire()) {
      throw Refusal.unavailable("Too many webhooks are arriving at once; try again shortly");
    }
    try (SignedBodyStream delivery =
        new SignedBodyStream(body, proof, hook.maxMib(), sharedBytes)) {
      return take(integration, hook, delivery);
    } finally {
      places.release();
    }
  }

  private boolean take(Integration integration, WebhookReader hook, SignedBodyStream delivery) {
    Optional<String> type = DeliveryType.find(delivery, hook.typePath());
    Optional<Function<JsonNode, List<ReceivedSpan>>> reader = type.map(hook.readers()::get);
    if (reader.isEmpty()) {
      delivery.discard();
    }
    delivery.verify();
    try {
      if (type.isEmpty()) {
        throw Refusal.invalid("The body is not a valid JSON object");
      }
      reader.ifPresent(read -> store(integration, read, delivery.bytes()));
    } catch (Refusal refusal) {
      // The refusal's own words may quote the call.
      integrations.noteFailure(
          integration,
          "A signed webhook was refused with %d. The provider's delivery log has the reason."
              .formatted(refusal.reason().status()));
      throw refusal;
    }
    if (reader.isPresent()) {
      integrations.noteSuccess(integration);
    } else if (hook.needAnswers().contains(type.get())) {
      integrations.noteLastingFailure(
          integration,
          "A live call sent %s, which only your own server can answer. Give the provider that server's address, and forward only finished calls here."
              .formatted(type.get()));
    }
    return reader.isPresent();
  }

  private void store(
      Integration integration, Function<JsonNode, List<ReceivedSpan>> reader, byte[] json) {
    MemoryBudget.Reservation memory = budget.reserve(HeapFootprint.ofJson(json));
    try (memory) {
      intake.store(integration, reader.apply(VoiceCallSender.parse(json)));
    }
  }

  private static Refusal unknown() {
    return Refusal.notFound("No integration takes webhooks at this address");
  }
}
