package dev.turnbook.application.alerts;

import com.google.common.collect.Maps;
import dev.turnbook.command.conversation.ChatName;
import dev.turnbook.command.conversation.KeyedIds;
import dev.turnbook.command.privacy.erasure.ErasureStore;
import dev.turnbook.reader.label.Label;
import dev.turnbook.shared.identity.Actor;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Deletes the rules and judges whose filter names someone or something that was erased. Without
 * that value they would take other conversations than they were made for, so each goes as a whole.
 */
@Component
public record ErasedFilters(
    AlertRules rules, JudgeFilters judges, ErasureStore erasures, KeyedIds ids) {
  private static final Logger log = LoggerFactory.getLogger(ErasedFilters.class);

  private static final Set<String> USER_ID_FILTERS =
      Stream.concat(
              Stream.of(Label.USER_ID.field()),
              Label.USER_ID.keys().stream().map(key -> "metadata." + key))
          .collect(Collectors.toUnmodifiableSet());

  /** A rule, with the entries of its filter that name a person. */
  public record Naming(AlertRule rule, Map<String, String> entries) {}

  /**
   * The rules that have a value in the named filter, or as their search. All the filters that count
   * as the user id stand for each other.
   *
   * @param forms each form of the value, such as plain and masked
   */
  public List<Naming> naming(String workspace, String filterName, Set<String> forms) {
    return rules.of(workspace).stream()
        .map(
            rule ->
                new Naming(
                    rule, entriesNaming(rule.condition().filter().values(), filterName, forms)))
        .filter(naming -> !naming.entries().isEmpty())
        .toList();
  }

  /** Like {@link #naming}. Each judge comes with only the entries that have the value. */
  public List<JudgeFilters.Filtered> judgesNaming(
      String workspace, String filterName, Set<String> forms) {
    return judges.filtersOf(workspace).stream()
        .map(
            judge ->
                new JudgeFilters.Filtered(
                    workspace,
                    judge.id(),
                    judge.name(),
                    entriesNaming(judge.entries(), filterName, forms)))
        .filter(judge -> !judge.entries().isEmpty())
        .toList();
  }

  /** A chat can be erased without its id being given, so each look at a rule asks this. */
  boolean deleteIfChatIsErased(AlertRule rule) {
    boolean erased = namesErasedChat(rule.workspace(), rule.condition().filter().values());
    if (erased) {
      delete(Actor.TURNBOOK, rule);
    }
    return erased;
  }

  public boolean deleteIfChatIsErased(JudgeFilters.Filtered judge) {
    boolean erased = namesErasedChat(judge.workspace(), judge.entries());
    if (erased) {
      delete(Actor.TURNBOOK, judge);
    }
    return erased;
  }

  public void delete(Actor actor, JudgeFilters.Filtered judge) {
    judges.deleteFiltered(actor, judge);
    log.info("Judge {} was deleted, since its filter named what was erased", judge.id());
  }

  public void delete(Actor actor, AlertRule rule) {
    rules.delete(actor, rule);
    log.info("Alert rule {} was deleted, since its filter named what was erased", rule.id());
  }

  private boolean namesErasedChat(String workspace, Map<String, String> filter) {
    return Optional.ofNullable(filter.get("externalId"))
        .flatMap(chat -> erasures.latest(ids.of(workspace, ChatName.chat(chat))))
        .filter(erasure -> erasure.liftedAt() == null)
        .isPresent();
  }

  private static Map<String, String> entriesNaming(
      Map<String, String> filter, String filterName, Set<String> forms) {
    Set<String> names = USER_ID_FILTERS.contains(filterName) ? USER_ID_FILTERS : Set.of(filterName);
    return Maps.filterEntries(
        filter,
        entry ->
            (names.contains(entry.getKey()) || entry.getKey().equals("q"))
                && forms.contains(entry.getValue()));
  }
}
