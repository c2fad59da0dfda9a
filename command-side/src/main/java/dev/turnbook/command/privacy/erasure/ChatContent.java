package dev.turnbook.command.privacy.erasure;

import dev.turnbook.command.ingest.merge.ErasedTraces;
import dev.turnbook.command.ingest.merge.FullTraces;
import dev.turnbook.command.ingest.merge.TraceFragment;
import dev.turnbook.command.ingest.merge.TraceIndex;
import dev.turnbook.command.ingest.merge.TraceKey;
import dev.turnbook.command.privacy.subject.SubjectIndex;
import dev.turnbook.command.provider.pull.PullSchedule;
import dev.turnbook.command.storage.payload.DerivedContents;
import dev.turnbook.command.storage.payload.PayloadStore;
import dev.turnbook.command.testtrace.marks.TestMarkStore;
import dev.turnbook.shared.identity.Caller;
import java.util.List;
import org.springframework.stereotype.Component;

/** Deletes a chat's payloads, and the rows that point to them. */
@Component
record ChatContent(
    PayloadStore payloads,
    DerivedContents derived,
    TraceIndex index,
    ErasedTraces erasedTraces,
    FullTraces fullTraces,
    TestMarkStore marks,
    SubjectIndex subjects,
    PullSchedule pulls) {

  void delete(Caller caller, String conversation) {
    for (String traceId : payloads.traceIds(conversation)) {
      TraceKey trace = new TraceKey(caller.workspace(), traceId);
      List<TraceFragment> own =
          index.fragments(trace).stream()
              .filter(fragment -> fragment.conversation().equals(conversation))
              .toList();
      own.forEach(fragment -> index.remove(trace, fragment.payload()));
      // Superseded fragments have moved to another chat, so their spans must not be blocked.
      List<TraceFragment> current =
          own.stream().filter(fragment -> !fragment.superseded()).toList();
      if (!current.isEmpty()) {
        erasedTraces.add(caller, trace, conversation, index.spans(current));
      }
    }
    derived.erase(conversation); // It may need the marks.
    marks.forget(conversation);
    pulls.cancel(caller.workspace(), conversation);
    subjects.removeAll(conversation);
    payloads.deleteAll(conversation);
  }

  /**
   * Removes what an erasure left behind, so that the chat starts afresh once the erasure is lifted.
   */
  void forgetErasure(String conversation) {
    erasedTraces.forget(conversation);
    fullTraces.forgetEmptied();
    subjects.removeAll(conversation);
  }
}
