package dev.turnbook.cli.demo;

import dev.turnbook.cli.demo.ChatScript.Sent;
import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.message.Role;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** All the made-up chats with a bike shop's agents, as the requests that send them. */
final class SampleChats {
  /** The chat whose transcript the tour imports. */
  static final String REPAIR = "chat-repair";

  private final List<ChatScript> scripts = new ArrayList<>();
  private final List<RecurringTrouble> troubles =
      List.of(ScriptFiles.read("troubles.yaml", RecurringTrouble[].class));
  private final Instant now;
  private final String recordingUrl;

  SampleChats(Instant now, String recordingUrl) {
    this.now = now.truncatedTo(ChronoUnit.MINUTES);
    this.recordingUrl = recordingUrl;
    scripts.addAll(ScriptFiles.read("errands.yaml", SampleTraffic.class).scripts());
    troubles.forEach(trouble -> scripts.addAll(trouble.scripts()));
    scripts.add(ScriptFiles.read("long-chat.yaml", LongChat.class).script());
    scripts.addAll(List.of(ScriptFiles.read("stories.yaml", ChatScript[].class)));
  }

  List<ChatScript> scripts() {
    return scripts;
  }

  /** One request, since each request waits for the disk. */
  ExportTraceServiceRequest traces() {
    var all = ExportTraceServiceRequest.newBuilder();
    scripts.forEach(script -> traces(script).forEach(all::mergeFrom));
    return all.build();
  }

  private List<ExportTraceServiceRequest> traces(ChatScript script) {
    return switch (script.sent()) {
      case TRACES, BOTH, WORDLESS -> SampleAgent.traces(script, now);
      case CALL -> List.of(SampleCall.trace(script, now, recordingUrl));
      case TRANSCRIPT -> List.of();
    };
  }

  /** A new chat in which the agent claims a refund that it has not made. */
  ExportTraceServiceRequest falseRefund(Instant start) {
    RecurringTrouble refunds =
        troubles.stream().filter(each -> each.name().equals("refund")).findFirst().orElseThrow();
    return SampleAgent.traces(refunds.relapse(), start).get(0);
  }

  /** The transcripts of all chats but {@link #REPAIR}. */
  List<SampleTranscript> transcripts() {
    return scripts.stream()
        .filter(script -> script.sent() == Sent.BOTH || script.sent() == Sent.TRANSCRIPT)
        .map(script -> SampleTranscript.of(script, now))
        .toList();
  }

  /** What the customer saw, with a greeting that no trace has. */
  SampleTranscript repairTranscript() {
    return repair("open", "Welcome to the bike shop.", List.of());
  }

  /** The transcript once the chat has closed. */
  SampleTranscript finalRepairTranscript() {
    return repair(
        "closed",
        "Welcome to the bike shop. How can I help?",
        List.of(Message.of(Role.USER, "Thanks, I will come by at five.")));
  }

  private SampleTranscript repair(String status, String greeting, List<Message> ending) {
    ChatScript script =
        scripts.stream().filter(chat -> REPAIR.equals(chat.id())).findFirst().orElseThrow();
    List<Message> messages = new ArrayList<>(List.of(Message.of(Role.ASSISTANT, greeting)));
    messages.addAll(SampleTranscript.of(script, now).messages());
    messages.addAll(ending);
    Map<String, String> metadata =
        new TreeMap<>(Map.of("channel", "web", "shop", "north", "status", status));
    return new SampleTranscript(REPAIR, messages, metadata, script.start(now));
  }
}
