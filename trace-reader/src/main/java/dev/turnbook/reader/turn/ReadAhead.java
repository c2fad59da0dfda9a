package dev.turnbook.reader.turn;

import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.shared.payload.PayloadRef;
import java.util.List;

/** Lets merging, which has new traces' spans at hand, read them once for the projection too. */
public interface ReadAhead {
  /** All that a conversation has of a trace, and the one payload that holds it. */
  record Share(String conversation, PayloadRef payload, List<ReceivedSpan> spans) {}

  /** Says of each what {@link TraceReader#haveWords} does. */
  List<Boolean> haveWords(List<Share> shares);
}
