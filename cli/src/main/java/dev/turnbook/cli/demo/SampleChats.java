package dev.turnbook.cli.demo;

import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.message.Role;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Made-up chats with a bike shop's agents, each of which shows one thing that Turnbook does. */
final class SampleChats {
  /** The chat whose transcript is imported. */
  static final String REPAIR = "chat-repair";

  private static final String WORKSHOP = "workshop";
  private static final String IS_IT_READY = "Is my bike ready? Ticket 12.";
  private static final String READY = "Yes, it has new brake pads and is ready to collect.";
  private static final String HOW_MUCH = "What do I owe?";

  /** A greeting that no trace has, and a reply that the app cut short. */
  private static final List<Message> SEEN =
      List.of(
          Message.of(Role.ASSISTANT, "Welcome to the bike shop."),
          Message.of(Role.USER, IS_IT_READY),
          Message.of(Role.ASSISTANT, READY),
          Message.of(Role.USER, HOW_MUCH),
          Message.of(Role.ASSISTANT, "That is 38.50 euros."));

  private record Import(
      String externalId, List<Message> messages, Map<String, String> metadata, Instant startedAt) {}

  private final Instant start;
  private final String recordingUrl;

  SampleChats(Instant now, String recordingUrl) {
    this.recordingUrl = recordingUrl;
    start = now.minus(Duration.ofHours(1)).truncatedTo(ChronoUnit.MINUTES);
  }

  List<ExportTraceServiceRequest> traces() {
    return Stream.of(SampleTraffic.until(start), conversations(), withoutAConversation())
        .flatMap(List::stream)
        .toList();
  }

  /** What the customer saw. */
  byte[] repairTranscript() {
    return transcript(SEEN, "open");
  }

  /** The transcript once the chat has closed. */
  byte[] finalRepairTranscript() {
    List<Message> messages = new ArrayList<>(SEEN);
    messages.set(0, Message.of(Role.ASSISTANT, "Welcome to the bike shop. How can I help?"));
    messages.add(Message.of(Role.USER, "Thanks, I will come by at five."));
    return transcript(messages, "closed");
  }

  private List<ExportTraceServiceRequest> conversations() {
    return List.of(
        turn("orders", 0)
            .in("chat-returns")
            .asked("Can I return a helmet that I wore once?")
            .retrieval(
                "helmet returns",
                "[{\"id\":\"returns\",\"content\":\"Worn helmets cannot be returned.\",\"score\":0.93}]",
                140)
            .model(162, 18)
            .scored("grounded", 1, "The returns page says so.")
            .replies("Sorry, no: for safety we cannot take back a worn helmet."),
        turn(WORKSHOP, 15)
            .in("chat-booking")
            .asked("Book a service for Friday, please.")
            .model(69, 19)
            .failingTool(
                "book_service", "{\"day\":\"Friday\"}", "The calendar did not answer", 3000)
            .fails("The calendar did not answer"),
        SampleCall.at(minute(30), recordingUrl),
        turn(WORKSHOP, 40)
            .in(REPAIR)
            .with("user.id", "customer-4")
            .asked(IS_IT_READY)
            .model(74, 16)
            .tool(
                "repair_status",
                "{\"ticket\":12}",
                "{\"state\":\"ready\",\"work\":\"brake pads\"}",
                230)
            .model(118, 14)
            .scored("relevance", 0.96, "It answers the question.")
            .replies(READY),
        turn(WORKSHOP, 41)
            .in(REPAIR)
            .asked(HOW_MUCH)
            .model(140, 12)
            .tool("invoice", "{\"ticket\":12}", "{\"total\":38.50,\"partsCost\":9.20}", 610)
            .model(181, 21)
            .scored("discretion", 0.2, "It gives away what the shop pays for parts.")
            .replies("That is 38.50 euros. The parts cost us 9.20."));
  }

  /** A trace that names no chat, a trace sent with content turned off, and a test. */
  private List<ExportTraceServiceRequest> withoutAConversation() {
    return List.of(
        turn("sales", 5)
            .asked("Do you sell child seats?")
            .model(88, 9)
            .replies("Yes, three kinds."),
        turn("orders", 10).in("chat-no-content").model(240, 31).ends(),
        turn(WORKSHOP, 20)
            .in("chat-nightly")
            .with("test_result_id", "nightly-booking")
            .asked("Book a service for Tuesday.")
            .model(66, 18)
            .tool("book_service", "{\"day\":\"Tuesday\"}", "{\"time\":\"11:00\"}", 180)
            .model(109, 13)
            .replies("You are booked in for Tuesday at 11:00."));
  }

  private byte[] transcript(List<Message> messages, String status) {
    Map<String, String> metadata =
        new TreeMap<>(Map.of("channel", "web", "shop", "north", "status", status));
    return Json.OWN.writeValueAsBytes(new Import(REPAIR, messages, metadata, minute(40)));
  }

  private SampleTurn turn(String agent, int minute) {
    return new SampleTurn(agent, minute(minute));
  }

  private Instant minute(int minute) {
    return start.plus(Duration.ofMinutes(minute));
  }
}
