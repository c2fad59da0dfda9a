package dev.turnbook.command.provider.pull;

import dev.turnbook.command.provider.integration.ConnectionCheck;
import dev.turnbook.reader.span.ReceivedSpan;
import java.util.List;
import java.util.function.Consumer;

/** A provider that can be asked for the traces of one chat. */
interface TraceSource extends ConnectionCheck {
  int TRACES_PER_QUERY = 20;

  /** Hands over one whole trace at a time. A list is empty where the trace is not the chat's. */
  void read(ProviderRequests calls, ChatQuery query, Consumer<List<ReceivedSpan>> traces)
      throws InterruptedException;
}
