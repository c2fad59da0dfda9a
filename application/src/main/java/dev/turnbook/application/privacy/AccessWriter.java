package dev.turnbook.application.privacy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonRawValue;
import dev.turnbook.application.audit.HashChain;
import dev.turnbook.command.privacy.erasure.SubjectContent;
import dev.turnbook.command.storage.payload.PayloadStore;
import dev.turnbook.query.history.log.EventLog;
import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.shared.event.Stamp;
import dev.turnbook.shared.json.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.axonframework.eventhandling.DomainEventMessage;
import org.jspecify.annotations.Nullable;

/** Writes the answer to one access request as JSON Lines, each line as soon as it is read. */
final class AccessWriter implements SubjectContent.Sink {
  private static final int FORMAT = 1;

  /** The event that first points to each payload of the conversation that is being written. */
  private final Map<Long, Stamp> arrivals = new HashMap<>();

  private final SubjectContent content;
  private final EventLog events;
  private final OutputStream out;
  private String conversation = "";
  private long lines;
  private long damaged;

  private record Start(String type, int format, Instant at, Map<String, String> selector) {}

  private record Chat(String type, String conversationId, @Nullable String externalId) {}

  /** The version and the time are absent while the event is still on its way to Axon Server. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  private record Payload(
      String type,
      String conversationId,
      @Nullable Long version,
      @Nullable Instant at,
      @Nullable String traceId,
      @JsonRawValue @Nullable String content) {}

  private record OutsideSpans(String type, String traceId, @JsonRawValue String content) {}

  private record Rule(String type, String id, Map<String, String> content) {}

  /** {@code lines} counts this one too. */
  private record End(String type, long lines, long damaged) {}

  AccessWriter(SubjectContent content, EventLog events, OutputStream out) {
    this.content = content;
    this.events = events;
    this.out = out;
  }

  void write(Findings findings, Instant now) {
    Selector selector = findings.selector();
    line(
        new Start(
            "start",
            FORMAT,
            now.truncatedTo(ChronoUnit.MILLIS),
            Map.of(selector.filterName(), selector.value())));
    content.read(findings.matches(), this);
    findings
        .alertRules()
        .forEach(naming -> line(new Rule("alert-rule", naming.rule().id(), naming.entries())));
    findings.judges().forEach(judge -> line(new Rule("judge", judge.id(), judge.entries())));
    line(new End("end", lines + 1, damaged));
  }

  @Override
  public void conversation(String id) {
    conversation = id;
    arrivals.clear();
    Iterator<DomainEventMessage<?>> history =
        EventLog.reading(() -> events.store().readEvents(id, 0));
    while (EventLog.reading(history::hasNext)) {
      EventLog.eventOf(history.next())
          .ifPresent(
              event ->
                  HashChain.payloadsOf(event)
                      .forEach(payload -> arrivals.putIfAbsent(payload.id(), event.stamp())));
    }
    line(new Chat("conversation", id, content.chatId(id).orElse(null)));
  }

  @Override
  public void payload(PayloadStore.Listed payload, byte[] bytes) {
    String json =
        switch (payload.kind()) {
          case CHAT_ID -> null; // The conversation's own line has it.
          case TEST_ID -> Json.OWN.writeValueAsString(new String(bytes, UTF_8));
          case SPANS -> otlp(Spans.ofStored(bytes));
          // Imported JSON can keep its sender's line breaks, which stand only between tokens.
          default -> new String(bytes, UTF_8).replace('\n', ' ').replace('\r', ' ');
        };
    if (json != null) {
      payloadLine(label(payload.kind()), payload, json);
    }
  }

  @Override
  public void damaged(PayloadStore.Listed payload) {
    damaged++;
    payloadLine("damaged", payload, null);
  }

  @Override
  public void derived(String type, String json) {
    line(new Payload(type, conversation, null, null, null, json));
  }

  @Override
  public void spans(SubjectContent.Outside reason, String traceId, List<ReceivedSpan> spans) {
    line(new OutsideSpans(label(reason) + "-spans", traceId, otlp(spans)));
  }

  private void payloadLine(String type, PayloadStore.Listed payload, @Nullable String json) {
    Stamp arrival = arrivals.get(payload.id());
    line(
        new Payload(
            type,
            conversation,
            arrival == null ? null : arrival.version(),
            arrival == null ? null : arrival.at(),
            payload.traceId(),
            json));
  }

  private void line(Record line) {
    try {
      out.write(Json.OWN.writeValueAsBytes(line));
      out.write('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    lines++;
  }

  private static String otlp(List<ReceivedSpan> spans) {
    return new String(OtlpEncoding.JSON.write(Spans.toRequest(spans)), UTF_8);
  }

  private static String label(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
