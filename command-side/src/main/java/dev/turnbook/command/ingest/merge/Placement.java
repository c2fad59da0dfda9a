package dev.turnbook.command.ingest.merge;

import dev.turnbook.command.conversation.ChatName;
import dev.turnbook.reader.naming.ChatNames;
import dev.turnbook.reader.naming.TestMarks;
import dev.turnbook.reader.span.Editions;
import dev.turnbook.reader.span.ReceivedSpan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Works out where all the spans of one trace belong, from what is stored and what arrived. Neither
 * the order of arrival nor repetition changes where they end up.
 */
final class Placement {
  /** What placing needs to know of the workspace. Asking changes nothing. */
  interface Chats {
    String idOf(ChatName name);

    boolean isErased(ChatName name);

    /** The test ids among these whose test was not deleted. */
    NavigableSet<String> notLifted(Set<String> tests);
  }

  private Placement() {}

  /** The plan for newly arrived spans, which is empty when they bring nothing new. */
  static Optional<TracePlan> of(
      StoredTrace stored, List<ReceivedSpan> arrived, Chats chats, TraceLimit limit) {
    if (stored.expired()) {
      return Optional.empty(); // The expired trace's totals may count these spans already.
    }
    List<ReceivedSpan> late = stored.erased() ? ErasedTraces.keepable(arrived) : arrived;
    List<ReceivedSpan> known = stored.spans();
    List<ReceivedSpan> all = Editions.current(known, late);
    List<ReceivedSpan> fresh = without(all, known);
    if (fresh.isEmpty()) {
      return Optional.empty();
    }
    if (!limit.isReachedBy(all)) {
      return Optional.of(plan(stored, all, chats, stored.atLimit(), List.of()));
    }
    List<ReceivedSpan> excess = limit.excess(without(all, fresh), fresh, stored.atLimit());
    return Optional.of(
        plan(stored, Editions.current(known, without(fresh, excess)), chats, true, excess));
  }

  /** The plan for a trace without new spans, as after a test was deleted. */
  static TracePlan again(StoredTrace stored, Chats chats) {
    return plan(stored, stored.spans(), chats, stored.atLimit(), List.of());
  }

  /** The change that makes these spans one conversation's share, unless they are already. */
  static Optional<TracePlan.ShareChange> change(
      StoredTrace stored, String conversation, List<ReceivedSpan> spans) {
    List<ReceivedSpan> before = stored.shareOf(conversation).spans();
    boolean restates = !before.isEmpty() && losesSpans(before, spans);
    List<ReceivedSpan> unstored = restates ? spans : without(spans, before);
    return restates || !unstored.isEmpty()
        ? Optional.of(new TracePlan.ShareChange(conversation, restates, spans, unstored))
        : Optional.empty();
  }

  /** Compares copies by identity, so a later copy of a known span stays in. */
  static List<ReceivedSpan> without(List<ReceivedSpan> spans, List<ReceivedSpan> known) {
    if (known.isEmpty()) {
      return spans;
    }
    Set<ReceivedSpan> copies = new HashSet<>(known);
    return spans.stream().filter(span -> !copies.contains(span)).toList();
  }

  private static TracePlan plan(
      StoredTrace stored,
      List<ReceivedSpan> all,
      Chats chats,
      boolean atLimit,
      List<ReceivedSpan> pastLimit) {
    NavigableSet<String> tests = chats.notLifted(TestMarks.of(all));
    Map<ChatName, List<ReceivedSpan>> named = named(all, tests);
    List<ChatName> living = new ArrayList<>();
    Map<String, List<ReceivedSpan>> shares = new LinkedHashMap<>();
    Map<String, List<ReceivedSpan>> erased = new LinkedHashMap<>();
    named.forEach(
        (name, spans) -> {
          Optional<ChatName> blocker =
              chats.isErased(name) ? Optional.of(name) : erasedTest(spans, tests, chats);
          if (blocker.isPresent()) {
            erased.merge(
                chats.idOf(blocker.get()),
                spans,
                (some, more) -> Stream.concat(some.stream(), more.stream()).toList());
          } else {
            living.add(name);
            shares.put(chats.idOf(name), spans);
          }
        });
    Map<String, Set<String>> testsByChat = testsByChat(shares, tests);
    stored.shares().keySet().forEach(former -> shares.putIfAbsent(former, List.of()));
    List<TracePlan.ShareChange> changes = new ArrayList<>();
    shares.forEach((chat, spans) -> change(stored, chat, spans).ifPresent(changes::add));
    return new TracePlan(
        living,
        changes,
        testsByChat,
        erased,
        named.isEmpty() ? all : List.of(),
        atLimit,
        pastLimit);
  }

  /** A span that a later copy replaces does not count as lost, unless it belongs to an edition. */
  private static boolean losesSpans(List<ReceivedSpan> before, List<ReceivedSpan> now) {
    Set<String> ids = now.stream().map(ReceivedSpan::id).collect(Collectors.toSet());
    return without(before, now).stream()
        .anyMatch(gone -> !ids.contains(gone.id()) || Editions.inOne(gone));
  }

  /** A test's trace that names no chat is kept under its first test. */
  private static Map<ChatName, List<ReceivedSpan>> named(
      List<ReceivedSpan> all, NavigableSet<String> tests) {
    Map<ChatName, List<ReceivedSpan>> named = new LinkedHashMap<>();
    ChatNames.split(all).forEach((chat, spans) -> named.put(ChatName.chat(chat), spans));
    return named.isEmpty() && !tests.isEmpty() ? Map.of(ChatName.test(tests.first()), all) : named;
  }

  /**
   * A test is erased when both the chats of its name are, as after the erasure of a conversation
   * that it replayed. It may still be under way, so its spans are dropped whatever chat they name.
   */
  private static Optional<ChatName> erasedTest(
      List<ReceivedSpan> share, NavigableSet<String> tests, Chats chats) {
    return testsOf(share, tests).stream()
        .filter(test -> chats.isErased(ChatName.test(test)) && chats.isErased(ChatName.chat(test)))
        .findFirst()
        .map(ChatName::test);
  }

  private static Map<String, Set<String>> testsByChat(
      Map<String, List<ReceivedSpan>> shares, NavigableSet<String> tests) {
    Map<String, Set<String>> byChat = new LinkedHashMap<>();
    if (!tests.isEmpty()) {
      shares.forEach((chat, spans) -> byChat.put(chat, testsOf(spans, tests)));
    }
    return byChat;
  }

  /** A chat is in the tests that its own spans name, else in the first that its trace does. */
  private static Set<String> testsOf(List<ReceivedSpan> share, NavigableSet<String> tests) {
    if (tests.isEmpty()) {
      return Set.of();
    }
    Set<String> own = TestMarks.of(share);
    return own.isEmpty()
        ? Set.of(tests.first())
        : own.stream().filter(tests::contains).collect(Collectors.toCollection(TreeSet::new));
  }
}
