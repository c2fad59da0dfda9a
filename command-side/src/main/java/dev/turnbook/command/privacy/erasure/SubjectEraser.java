package dev.turnbook.command.privacy.erasure;

import dev.turnbook.command.privacy.subject.SubjectIndex;
import dev.turnbook.shared.identity.Caller;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.stereotype.Component;

/**
 * Finds and erases the chats of a subject: a user id or a metadata value. The subject is given in
 * every form that it may be stored in, such as plain and masked.
 */
@Component
public record SubjectEraser(SubjectIndex subjects, Eraser eraser) {
  /**
   * The subject's conversation ids in order, with those that were already erased by this subject.
   */
  public List<String> find(String workspace, List<SubjectIndex.Subject> forms) {
    return forms.stream()
        .flatMap(subject -> subjects.conversations(workspace, subject).stream())
        .distinct()
        .sorted()
        .toList();
  }

  /**
   * Searches and erases until no new chat is found, since spans can move to another chat meanwhile.
   */
  public List<Erasure> erase(Caller caller, List<SubjectIndex.Subject> forms) {
    Map<String, Erasure> done = new TreeMap<>();
    while (true) {
      List<String> found =
          find(caller.workspace(), forms).stream().filter(id -> !done.containsKey(id)).toList();
      if (found.isEmpty()) {
        return List.copyOf(done.values());
      }
      eraser.erase(caller, found, forms).forEach(erasure -> done.put(erasure.id(), erasure));
    }
  }
}
