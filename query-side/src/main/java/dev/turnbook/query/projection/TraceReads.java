package dev.turnbook.query.projection;

import dev.turnbook.query.model.Shares;
import dev.turnbook.reader.logs.LogEvents;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.reader.turn.ReadAhead;
import dev.turnbook.reader.turn.TraceReader;
import dev.turnbook.reader.turn.TraceTotals;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.payload.ContentReader;
import dev.turnbook.shared.payload.PayloadRef;
import dev.turnbook.shared.work.Handoff;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Reads traces for the projection: while they are merged where it can, else from their payloads.
 */
@Component
public class TraceReads implements ReadAhead {
  private static final long MAX_AHEAD_BYTES = 24L << 20;

  private final Handoff<ReadTrace> ahead = new Handoff<>(MAX_AHEAD_BYTES);
  private final ContentReader content;
  private final TraceReader reader;
  private final GrowingCalls calls;
  private volatile Shares shares = Shares.ALL;

  TraceReads(ContentReader content, TraceReader reader) {
    this.content = content;
    this.reader = reader;
    this.calls = new GrowingCalls(content);
  }

  @Override
  public List<Boolean> haveWords(List<Share> arrived) {
    List<Share> own =
        ahead.hasRoom()
            ? arrived.stream().filter(share -> shares.include(share.conversation())).toList()
            : List.of();
    List<ReadTrace> traces = ReadTrace.ofEach(own.stream().map(Share::spans).toList(), reader);
    Map<PayloadRef, Boolean> haveWords = new HashMap<>();
    for (int i = 0; i < own.size(); i++) {
      haveWords.put(own.get(i).payload(), leave(own.get(i).payload(), traces.get(i)));
    }
    return arrived.stream()
        .map(share -> haveWords.computeIfAbsent(share.payload(), unread -> haveWords(share)))
        .toList();
  }

  /** Other nodes project the other shares, so reading those ahead would be in vain. */
  void aheadFor(Shares projected) {
    shares = projected;
  }

  /** The trace whose first payload this is, if it was read ahead. */
  @Nullable ReadTrace takeAhead(PayloadRef payload) {
    return ahead.take(payload.hash());
  }

  GrowingCalls calls() {
    return calls;
  }

  List<ReceivedSpan> spans(List<Long> payloads) {
    return Spans.distinctOfStored(payloads.stream().map(content::payload).toList());
  }

  ReadTrace read(List<ReceivedSpan> spans) {
    return ReadTrace.of(spans, reader);
  }

  ReadTrace readExpired(String traceId, long totals) {
    return ReadTrace.ofExpired(
        traceId, Json.OWN.readValue(content.payload(totals), TraceTotals.class));
  }

  private boolean haveWords(Share share) {
    List<ReceivedSpan> joined = LogEvents.joined(share.spans());
    return !joined.isEmpty() && reader.haveWords(joined);
  }

  /** Says whether the trace has words. */
  private boolean leave(PayloadRef payload, ReadTrace trace) {
    // A hash is never used again, where the id of a payload that was rolled back can be.
    ahead.leave(payload.hash(), trace, trace.bytes());
    return trace.hasWords();
  }
}
