package dev.turnbook.query.model;

import dev.turnbook.reader.turn.Usage;
import java.util.List;

/**
 * A conversation's share of one trace.
 *
 * @param payloads the ids of the payloads that hold it now
 */
public record TraceRow(
    String traceId, List<Long> payloads, int spans, Usage usage, List<TurnOutline> turns) {}
