package dev.turnbook.reader.turn;

import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.shared.payload.PayloadRef;
import java.util.List;

/** Lets merging, which has a new trace's spans at hand, read them once for the projection too. */
public interface ReadAhead {
  /**
   * Says what {@link TraceReader#haveWords} does.
   *
   * @param spans those of the payload, which is all that the conversation has of their trace
   */
  boolean haveWords(String conversation, PayloadRef payload, List<ReceivedSpan> spans);
}
