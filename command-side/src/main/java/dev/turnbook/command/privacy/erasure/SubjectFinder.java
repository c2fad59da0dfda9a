package dev.turnbook.command.privacy.erasure;

import dev.turnbook.command.ingest.merge.TraceKey;
import dev.turnbook.command.privacy.subject.SubjectIndex;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Finds a person's chats and traces. Erasures, dry runs and access requests all begin here. */
@Component
public record SubjectFinder(SubjectIndex subjects, StraySpans strays, ReplayChats replays) {
  public Matches find(String workspace, Selection selection) {
    // Traces come first, so one that joins a chat meanwhile is then found among the chats.
    List<TraceKey> setAside = strays.setAsideOf(workspace, selection.userIds());
    List<TraceKey> held = strays.heldOf(workspace, selection.userIds());
    return new Matches(workspace, selection, conversations(workspace, selection), held, setAside);
  }

  List<String> conversations(String workspace, Selection selection) {
    return replays.including(
        workspace,
        Stream.concat(
                selection.conversations().stream(),
                selection.subjects().stream()
                    .flatMap(subject -> subjects.conversations(workspace, subject).stream()))
            .toList());
  }
}
