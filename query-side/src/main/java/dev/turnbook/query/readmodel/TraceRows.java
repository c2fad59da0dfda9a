package dev.turnbook.query.readmodel;

import java.util.List;
import java.util.Optional;

/** A chat's shares of its traces. */
public interface TraceRows {

  Optional<TraceRow> trace(String conversation, String traceId);

  /** All of the chat's traces, in no particular order. */
  List<TraceRow> traces(String conversation);

  /** Changes traces. Their turns are rows of their own. */
  interface Editor extends TraceRows {

    /** Saves a trace that the conversation does not have. */
    void addTrace(String conversation, TraceRow trace);

    void removeTrace(String conversation, String traceId);
  }
}
