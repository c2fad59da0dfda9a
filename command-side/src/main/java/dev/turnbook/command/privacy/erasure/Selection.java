package dev.turnbook.command.privacy.erasure;

import dev.turnbook.command.privacy.subject.SubjectIndex;
import java.util.List;
import java.util.Set;

/**
 * Whose data is meant, in every form that it may be stored in, such as plain and masked.
 *
 * @param conversations ids that were named outright, even of chats that were never seen
 * @param userIds finds the traces that are in no chat
 * @param subjects finds chats in the {@link SubjectIndex}
 */
public record Selection(
    List<String> conversations, Set<String> userIds, List<SubjectIndex.Subject> subjects) {
  public static Selection ofConversation(String id) {
    return new Selection(List.of(id), Set.of(), List.of(SubjectIndex.Subject.conversation(id)));
  }
}
