package dev.turnbook.cli.demo;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.cli.demo.ChatScript.Sent;
import dev.turnbook.cli.demo.ChatScript.Turn;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Something that goes wrong in the same way in several chats, each with another customer.
 *
 * @param name is part of the chats' ids
 * @param hoursAgo when each chat starts, which also decides the agent's version
 * @param tellings the chats take these in turn, with their own number for {@code $n}
 */
record RecurringTrouble(
    String name,
    String agent,
    String intent,
    Sent sent,
    List<Integer> hoursAgo,
    List<List<Turn>> tellings) {
  private static final int FIRST_NUMBER = 2400;

  RecurringTrouble {
    sent = requireNonNullElse(sent, Sent.TRACES);
  }

  List<ChatScript> scripts() {
    return IntStream.range(0, hoursAgo.size())
        .mapToObj(
            index ->
                chat(index, Duration.ofHours(hoursAgo.get(index)).plusMinutes(index * 17L % 60)))
        .toList();
  }

  /** One more chat, of a single turn, which starts at the time that it is played for. */
  ChatScript relapse() {
    return chat(hoursAgo.size(), Duration.ZERO)
        .withTurns(List.of(tellings.get(0).get(0).numbered(FIRST_NUMBER)));
  }

  private ChatScript chat(int index, Duration age) {
    int number = FIRST_NUMBER - (int) age.toHours();
    return new ChatScript(
        "%s-%s-%d".formatted(sent == Sent.CALL ? "call" : "chat", name, index + 1),
        age.toMinutes(),
        0,
        agent,
        ChatScript.SHOP,
        sent,
        SampleTraffic.labels(
            index + name.length(), age.compareTo(SampleTraffic.SINCE_UPGRADE) < 0, intent),
        tellings.get(index % tellings.size()).stream().map(turn -> turn.numbered(number)).toList(),
        Map.of());
  }
}
