package dev.turnbook.query.figures.compare;

import dev.turnbook.query.figures.facts.Dimension;
import dev.turnbook.query.figures.facts.GroupKeys;
import dev.turnbook.query.figures.facts.Standing;
import dev.turnbook.query.figures.facts.TimeRange;
import dev.turnbook.query.figures.sums.Sums;
import dev.turnbook.query.figures.tally.ChatFacts;
import dev.turnbook.query.figures.tally.Grouping;
import dev.turnbook.query.figures.tally.Tally;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The turns of one of the two groups.
 *
 * @param name what the answer calls the group
 * @param key its key in the grouping
 */
public record Side(String name, Grouping grouping, String key, TimeRange period) {

  public static Side ofKey(Grouping grouping, String key, TimeRange period) {
    return new Side(GroupKeys.shortened(key), grouping, key, period);
  }

  public static Side ofPeriod(String name, TimeRange period) {
    return new Side(name, Grouping.none(), GroupKeys.NONE, period);
  }

  /** The groupings to read. Chats without readable words count under their framework. */
  List<Grouping> groupings() {
    return grouping.dimension() == Dimension.FRAMEWORK
        ? List.of(grouping, new Grouping.ByDimension(Dimension.WORDLESS_FRAMEWORK))
        : List.of(grouping);
  }

  /** What a chat adds to this group. */
  Sums sumsOf(ChatFacts chat) {
    Set<String> spellings = spellingsIn(chat);
    Sums sums = Sums.empty();
    for (Grouping each : groupings()) {
      Tally tally = new Tally(each, period, Integer.MAX_VALUE);
      tally.add(chat, period, 1);
      tally.groups().stream()
          .filter(group -> spellings.contains(group.key()))
          .findFirst()
          .ifPresent(group -> sums.addAll(group.sums()));
    }
    if (chat.standing() != Standing.CONVERSATION) {
      sums.add(Sums.Count.NEW_CONVERSATIONS, -sums.get(Sums.Count.NEW_CONVERSATIONS));
    }
    return sums;
  }

  boolean hasActivityOf(ChatFacts chat) {
    return chat.facts().stream()
        .anyMatch(fact -> fact.isActivity() && period.contains(fact.atMillis()));
  }

  /** A long key may be given whole or cut, and a number of the metadata in any spelling. */
  private Set<String> spellingsIn(ChatFacts chat) {
    Set<String> spellings = new HashSet<>(List.of(key, GroupKeys.of(key)));
    if (grouping instanceof Grouping.ByMetadata by) {
      chat.metadata().stream()
          .filter(value -> value.is(by.path(), key))
          .forEach(value -> spellings.add(GroupKeys.of(value.text())));
    }
    return spellings;
  }
}
