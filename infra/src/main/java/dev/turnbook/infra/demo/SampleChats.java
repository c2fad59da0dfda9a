package dev.turnbook.infra.demo;

import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.message.Role;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;

/** Made-up chats with a bike shop's agent. */
final class SampleChats {
  /** The chat whose transcript is imported. */
  static final String REPAIR = "chat-repair";

  private static final String IS_IT_READY = "Is my bike ready? Ticket 12.";
  private static final String READY = "Yes, it has new brake pads and is ready to collect.";
  private static final String HOW_MUCH = "What do I owe?";

  private record Import(
      String externalId, List<Message> messages, Map<String, String> metadata, Instant startedAt) {}

  private final Instant start;

  SampleChats(Instant now) {
    start = now.minus(Duration.ofHours(1)).truncatedTo(ChronoUnit.MINUTES);
  }

  List<ExportTraceServiceRequest> traces() {
    return List.of(
        new SampleTurn(REPAIR, minute(0), IS_IT_READY)
            .model(74, 16)
            .tool(
                "repair_status", "{\"ticket\":12}", "{\"state\":\"ready\",\"work\":\"brake pads\"}")
            .model(118, 14)
            .replies(READY),
        new SampleTurn(REPAIR, minute(1), HOW_MUCH)
            .model(140, 12)
            .tool("invoice", "{\"ticket\":12}", "{\"total\":38.50,\"partsCost\":9.20}")
            .model(181, 21)
            .replies("That is 38.50 euros. The parts cost us 9.20."),
        new SampleTurn("chat-returns", minute(20), "Can I return a helmet that I wore once?")
            .retrieval(
                "helmet returns",
                "[{\"id\":\"returns\",\"content\":\"Worn helmets cannot be returned.\",\"score\":0.93}]")
            .model(162, 18)
            .replies("Sorry, no: for safety we cannot take back a worn helmet."),
        new SampleTurn("chat-booking", minute(40), "Book a service for Friday, please.")
            .model(69, 19)
            .failingTool("book_service", "{\"day\":\"Friday\"}", "The calendar did not answer")
            .fails("The calendar did not answer"));
  }

  /** What the customer saw: a greeting that no trace has, and a reply that the app cut short. */
  byte[] repairTranscript() {
    List<Message> messages =
        List.of(
            Message.of(Role.ASSISTANT, "Welcome to the bike shop."),
            Message.of(Role.USER, IS_IT_READY),
            Message.of(Role.ASSISTANT, READY),
            Message.of(Role.USER, HOW_MUCH),
            Message.of(Role.ASSISTANT, "That is 38.50 euros."));
    return Json.OWN.writeValueAsBytes(
        new Import(REPAIR, messages, Map.of("channel", "web"), start));
  }

  private Instant minute(int minute) {
    return start.plus(Duration.ofMinutes(minute));
  }
}
