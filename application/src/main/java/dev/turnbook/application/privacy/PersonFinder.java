package dev.turnbook.application.privacy;

import dev.turnbook.application.alerts.ErasedFilters;
import dev.turnbook.application.freshness.Freshness;
import dev.turnbook.command.conversation.ChatName;
import dev.turnbook.command.conversation.KeyedIds;
import dev.turnbook.command.privacy.erasure.Selection;
import dev.turnbook.command.privacy.erasure.SubjectFinder;
import dev.turnbook.command.privacy.masking.Masking;
import dev.turnbook.command.privacy.subject.SubjectIndex;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * Turns a {@link Selector} into {@link Findings}, for an erasure, a dry run or an access request.
 */
@Component
public record PersonFinder(
    SubjectFinder subjects,
    ErasedFilters alertFilters,
    Masking masking,
    KeyedIds ids,
    Freshness freshness) {
  static final Duration MERGE_WAIT = Duration.ofSeconds(30);

  /** Also finds what was acknowledged but not yet merged. */
  public Findings find(String workspace, Selector selector) throws InterruptedException {
    freshness.awaitMerged(MERGE_WAIT);
    return findMerged(workspace, selector);
  }

  /**
   * Erasing one chat needs no wait, since its block drops the spans that are still to be merged.
   */
  public Findings findToErase(String workspace, Selector selector) throws InterruptedException {
    return switch (selector.kind()) {
      case CHAT_ID, CONVERSATION -> findMerged(workspace, selector);
      case USER_ID, METADATA -> find(workspace, selector);
    };
  }

  private Findings findMerged(String workspace, Selector selector) {
    Set<String> forms = masking.forms(workspace, selector.value());
    return new Findings(
        selector,
        subjects.find(workspace, selection(workspace, selector, forms)),
        alertFilters.naming(workspace, selector.filterName(), forms),
        alertFilters.judgesNaming(workspace, selector.filterName(), forms));
  }

  private Selection selection(String workspace, Selector selector, Set<String> forms) {
    return switch (selector.kind()) {
      case CONVERSATION -> Selection.ofConversation(selector.value());
      case CHAT_ID -> Selection.ofConversation(ids.of(workspace, ChatName.chat(selector.value())));
      case USER_ID ->
          new Selection(List.of(), forms, forms.stream().map(SubjectIndex.Subject::user).toList());
      case METADATA ->
          new Selection(
              List.of(),
              Set.of(),
              forms.stream()
                  .flatMap(
                      form ->
                          Stream.of(
                              SubjectIndex.Subject.metadata(selector.key(), form),
                              SubjectIndex.Subject.number(selector.key(), form)))
                  .toList());
    };
  }
}
