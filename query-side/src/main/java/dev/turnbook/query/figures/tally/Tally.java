package dev.turnbook.query.figures.tally;

import dev.turnbook.query.figures.facts.Dimension;
import dev.turnbook.query.figures.facts.Fact;
import dev.turnbook.query.figures.facts.GroupKeys;
import dev.turnbook.query.figures.facts.Series;
import dev.turnbook.query.figures.facts.TimeRange;
import dev.turnbook.query.figures.facts.TimeSlots;
import dev.turnbook.query.figures.sums.Resolution;
import dev.turnbook.query.figures.sums.StoredSums;
import dev.turnbook.query.figures.sums.Sums;
import dev.turnbook.query.price.Prices;
import dev.turnbook.shared.json.MetadataValue;
import java.time.ZonedDateTime;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The sums of a period, by group. Its memory does not grow with the number of turns. */
public final class Tally {
  private final Map<String, Group> groups = new HashMap<>();
  private final Map<String, String> spellings = new HashMap<>();
  private final Grouping grouping;
  private final long firstWholeSlot;
  private final int maxGroups;
  private boolean truncated;

  /**
   * One group.
   *
   * @param firstSlot where its part of the period begins
   */
  public record Group(String key, long firstSlot, Sums sums) {
    public static Group empty() {
      return new Group(GroupKeys.NONE, 0, Sums.empty());
    }

    public long conversations() {
      return sums.conversationsSince(firstSlot);
    }

    /** Stored sums and the facts that are taken from them can cancel out. */
    boolean isEmpty() {
      return conversations() == 0 && sums.get(Sums.Count.TURNS) == 0 && sums.scores().isEmpty();
    }
  }

  public Tally(Grouping grouping, TimeRange period, int maxGroups) {
    this.grouping = grouping;
    this.firstWholeSlot = TimeSlots.firstFrom(period.fromMillis());
    this.maxGroups = maxGroups;
  }

  /** Times in order, and other keys by the alphabet, with the group of no value last. */
  public List<Group> groups() {
    return groups.values().stream()
        .filter(group -> !group.isEmpty())
        .sorted(
            Comparator.comparingLong(Group::firstSlot)
                .thenComparing(group -> group.key.equals(GroupKeys.NONE))
                .thenComparing(Group::key))
        .toList();
  }

  /** The total, for a tally without a grouping. */
  public Group onlyGroup() {
    return groups().stream().findFirst().orElseGet(Group::empty);
  }

  /** Whether groups were left out. Those that are here are whole. */
  public boolean isTruncated() {
    return truncated;
  }

  /** Adds a chat's facts within a range. A sign of -1 takes them away. */
  public void add(ChatFacts chat, TimeRange range, int sign) {
    Dimension dimension = grouping.dimension();
    if (!chat.standing().dimensions().contains(dimension)) {
      return;
    }
    List<String> metadataKeys =
        grouping instanceof Grouping.ByMetadata by ? metadataKeys(chat, by.path()) : null;
    Set<String> counted = new HashSet<>();
    for (Fact fact : chat.facts()) {
      if (range.contains(fact.atMillis())) {
        for (String seriesKey : dimension.keysOf(fact)) {
          for (String key : metadataKeys == null ? List.of(seriesKey) : metadataKeys) {
            Group group = group(key, fact.slot());
            if (group != null) {
              group.sums.add(fact, new Series(dimension, seriesKey), sign);
              if (fact.isActivity() && counted.add(group.key)) {
                group.sums.add(Sums.Count.NEW_CONVERSATIONS, sign);
              }
            }
          }
        }
      }
    }
  }

  /**
   * Adds another tally's sums to a group that is not of a time, as of chats that are no
   * conversations.
   */
  public void addWithoutConversations(String key, Sums sums) {
    Group group = group(key, firstWholeSlot);
    if (group != null) {
      group.sums.addAll(sums);
      group.sums.add(Sums.Count.NEW_CONVERSATIONS, -sums.conversationsSince(firstWholeSlot));
    }
  }

  void add(StoredSums stored) {
    stored.forEach(
        grouping.dimension(),
        grouping instanceof Grouping.ByTime time ? time.coarsest() : Resolution.DAY,
        cell -> {
          Group group = group(cell.series().key(), cell.slot());
          if (group != null) {
            group.sums.addAll(cell.sums());
          }
        });
  }

  boolean canBePricedBy(Prices prices) {
    return groups.values().stream().allMatch(group -> group.sums.charges().canBePricedBy(prices));
  }

  /** Null for a new group once there are too many. */
  private @Nullable Group group(String seriesKey, long slot) {
    String key = seriesKey;
    long firstSlot = firstWholeSlot;
    if (grouping instanceof Grouping.ByTime time) {
      ZonedDateTime start = time.startOf(slot);
      key = time.keyOf(start);
      firstSlot = Math.max(firstSlot, TimeSlots.firstFrom(start.toInstant().toEpochMilli()));
    }
    Group group = groups.get(key);
    if (group == null && groups.size() < maxGroups) {
      group = new Group(key, firstSlot, Sums.empty());
      groups.put(key, group);
    }
    truncated |= group == null;
    return group;
  }

  private List<String> metadataKeys(ChatFacts chat, String path) {
    List<String> keys =
        chat.metadata().stream()
            .filter(value -> value.path().equals(path))
            .map(value -> GroupKeys.of(spelling(value)))
            .distinct()
            .toList();
    return keys.isEmpty() ? List.of(GroupKeys.NONE) : keys;
  }

  /** Equal numbers are one group, under the first spelling that was met. */
  private String spelling(MetadataValue value) {
    if (!value.isNumber()) {
      return value.text();
    }
    String number = MetadataValue.canonical(value.text());
    if (spellings.size() < maxGroups) {
      spellings.putIfAbsent(number, value.text());
    }
    return spellings.getOrDefault(number, value.text());
  }
}
