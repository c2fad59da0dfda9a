package dev.turnbook.query.projection;

import dev.turnbook.query.signals.SignalRules;
import dev.turnbook.reader.turn.TraceContentsCache;
import dev.turnbook.shared.payload.PayloadSource;
import org.springframework.stereotype.Component;

/** What projecting a chat reads with: its payloads, the trace reader's results and the rules. */
@Component
public record ChatReaders(
    PayloadSource content, TraceContentsCache traceCache, SignalRules rules) {}
