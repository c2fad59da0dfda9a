package dev.turnbook.application.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.turnbook.application.terminal.Terminal;
import dev.turnbook.reader.export.Exports;
import dev.turnbook.reader.logs.LogEvents;
import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.reader.turn.Turns;
import dev.turnbook.shared.event.ConversationEvent;
import dev.turnbook.shared.event.EventType;
import dev.turnbook.shared.event.Stamp;
import dev.turnbook.shared.event.Transcript;
import dev.turnbook.shared.json.ExactJson;
import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.payload.PayloadRef;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What a bundle's events say happened, and the content that they leave in force. */
final class BundleHistory {
  private final List<String> history = new ArrayList<>();
  private final Map<Long, byte[]> content = new HashMap<>();
  private final Map<String, List<Long>> traces = new TreeMap<>();
  private String workspace = "";
  private @Nullable PayloadRef chatId;
  private @Nullable Transcript transcript;
  private long importVersion;
  private boolean built;
  private boolean erased;

  /** Takes an event, before its payloads. */
  void take(ConversationEvent event) {
    Stamp stamp = event.stamp();
    workspace = String.valueOf(stamp.workspace());
    history.add(
        String.format(
            Locale.ROOT,
            "%5d  %s  %s by %s",
            stamp.version(),
            stamp.at(),
            EventType.of(event.getClass()).storedName(),
            stamp.actor().name()));
    if (event instanceof ConversationEvent.ChatOpened opened) {
      chatId = opened.chatId();
    } else if (event instanceof ConversationEvent.TraceChange change) {
      List<Long> parts = partsOf(change.trace().traceId());
      if (change instanceof ConversationEvent.TraceRestated) {
        parts.forEach(content::remove);
        parts.clear();
      }
      Optional.ofNullable(change.spans()).ifPresent(spans -> parts.add(spans.id()));
    } else if (event instanceof ConversationEvent.Import imported) {
      transcript = imported.transcript();
      importVersion = stamp.version();
      traces.clear();
      content.keySet().retainAll(inForce());
    } else if (event instanceof ConversationEvent.PayloadsRedacted redacted) {
      redacted.payloads().forEach(content::remove);
      if (redacted.reason() != ConversationEvent.PayloadsRedacted.Reason.TRACE_EXPIRED
          && redacted.traceId() != null
          && redacted.replacement() != null) {
        partsOf(redacted.traceId()).add(redacted.replacement().id());
      }
    } else if (event instanceof ConversationEvent.ConversationErased
        || event instanceof ConversationEvent.ErasureLifted) {
      erased = event instanceof ConversationEvent.ConversationErased;
      built = false;
      transcript = null;
      traces.clear();
      content.clear();
    } else if (event instanceof ConversationEvent.ConversationBuilt
        || event instanceof ConversationEvent.ConversationWithdrawn) {
      built = event instanceof ConversationEvent.ConversationBuilt;
    }
  }

  void take(PayloadRef payload, byte[] bytes) {
    if (transcript == null || inForce().contains(payload.id())) {
      content.put(payload.id(), bytes);
    }
  }

  void print(PrintWriter out) {
    Consumer<String> say = line -> out.println(Terminal.inert(line));
    say.accept("Workspace " + workspace + text(chatId).map(id -> ", chat " + id).orElse(""));
    say.accept("History:");
    history.forEach(say);
    if (erased) {
      say.accept("The conversation is erased, so there is no content.");
    } else if (transcript != null) {
      say.accept("Transcript in force, imported as version " + importVersion + ':');
      text(transcript.messages())
          .ifPresentOrElse(
              json ->
                  ExactJson.stored(json.getBytes(UTF_8))
                      .forEach(message -> say.accept(describe(message))),
              () -> say.accept("  It has expired."));
      text(transcript.instructions()).ifPresent(json -> say.accept("Instructions: " + json));
      text(transcript.metadata()).ifPresent(json -> say.accept("Metadata: " + json));
    } else if (built) {
      say.accept("No transcript was imported. This release reads these words in the spans:");
      for (Turn turn : turns()) {
        Optional.ofNullable(turn.user())
            .map(Message::text)
            .ifPresent(words -> say.accept(said("user", words)));
        Optional.ofNullable(turn.reply())
            .map(Message::text)
            .ifPresent(words -> say.accept(said("assistant", words)));
      }
    } else {
      say.accept("The chat is no conversation, so it has no transcript.");
    }
  }

  private List<Turn> turns() {
    List<Turn> turns = new ArrayList<>();
    for (List<Long> parts : traces.values()) {
      List<ReceivedSpan> copies =
          parts.stream()
              .filter(content::containsKey)
              .flatMap(
                  id ->
                      Exports.spans(OtlpEncoding.PROTOBUF, requireNonNull(content.get(id)))
                          .stream())
              .toList();
      List<ReceivedSpan> trace = LogEvents.joined(Spans.distinct(copies));
      if (!trace.isEmpty()) {
        turns.addAll(Turns.read(trace));
      }
    }
    return Turns.joined(turns);
  }

  private List<Long> partsOf(String traceId) {
    return traces.computeIfAbsent(traceId, id -> new ArrayList<>());
  }

  /** The payloads that are shown once there is an import. */
  private Set<Long> inForce() {
    return Stream.concat(
            Stream.ofNullable(chatId),
            Stream.ofNullable(transcript).flatMap(imported -> imported.payloads().stream()))
        .map(PayloadRef::id)
        .collect(Collectors.toSet());
  }

  private Optional<String> text(@Nullable PayloadRef payload) {
    return Optional.ofNullable(payload)
        .map(ref -> content.get(ref.id()))
        .map(bytes -> new String(bytes, UTF_8));
  }

  private static String describe(JsonNode message) {
    return said(
        message.path("role").asString(""),
        message
            .path("parts")
            .valueStream()
            .map(
                part ->
                    part.path("type").asString("").equals("text")
                        ? part.path("content").asString("")
                        : part.toString())
            .collect(Collectors.joining(" ")));
  }

  private static String said(String role, String words) {
    return "  %-10s %s".formatted(role, words);
  }
}
