package dev.turnbook.query.conversation.trace;

import dev.turnbook.reader.logs.LogEvents;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.payload.ContentReader;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;

/** Reads a trace's spans as they were received, held or not, with their log events joined. */
@Component
public record TraceQueries(ContentReader content) {
  private static final Pattern TRACE_ID = Pattern.compile("[0-9a-fA-F]{32}");

  /** Refuses an id that has no spans. */
  public List<ReceivedSpan> get(String workspace, String traceId) {
    if (!TRACE_ID.matcher(traceId).matches()) {
      throw Refusal.invalid("traceId must be 32 hex digits, not " + Refusal.quote(traceId));
    }
    List<ReceivedSpan> spans = find(workspace, traceId.toLowerCase(Locale.ROOT));
    if (spans.isEmpty()) {
      throw Refusal.notFound("No trace has the id " + traceId);
    }
    return spans;
  }

  public List<ReceivedSpan> find(String workspace, String traceId) {
    return LogEvents.joined(Spans.distinctOfStored(content.trace(workspace, traceId)));
  }
}
