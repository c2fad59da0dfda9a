package dev.turnbook.cli.demo;

import dev.turnbook.cli.demo.ChatScript.Score;
import dev.turnbook.cli.demo.ChatScript.Sent;
import dev.turnbook.cli.demo.ChatScript.Step;
import dev.turnbook.cli.demo.ChatScript.Turn;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** Two weeks of made-up everyday chats, the same ones each time. */
record SampleTraffic(List<Errand> errands, List<Turn> followUps) {
  /** The agents went from version 1.4 to 1.5 halfway. */
  static final Duration SINCE_UPGRADE = Duration.ofDays(7);

  private static final int CHATS = 110;
  private static final long MINUTES_BETWEEN =
      SINCE_UPGRADE.multipliedBy(2).dividedBy(CHATS).toMinutes();
  private static final int FIRST_NUMBER = 1040;

  /** A question that one tool answers. */
  record Errand(
      String agent, String intent, List<String> questions, Step step, String reply, String error) {}

  List<ChatScript> scripts() {
    Random random = new Random(7);
    return IntStream.range(0, CHATS).mapToObj(index -> chat(index, random)).toList();
  }

  private ChatScript chat(int index, Random random) {
    int number = FIRST_NUMBER + index;
    Errand errand = oneOf(errands, random);
    List<Turn> turns = new ArrayList<>(List.of(opening(errand, random).numbered(number)));
    if (turns.get(0).error().isEmpty() && random.nextBoolean()) {
      turns.add(oneOf(followUps, random));
    }
    return new ChatScript(
        "chat-" + number,
        (CHATS - index) * MINUTES_BETWEEN + random.nextLong(2 * MINUTES_BETWEEN),
        0,
        errand.agent,
        ChatScript.SHOP,
        Sent.TRACES,
        labels(index, index >= CHATS / 2, errand.intent),
        turns,
        Map.of());
  }

  /** The index chooses the customer and the channel. */
  static Map<String, String> labels(int index, boolean upgraded, String intent) {
    return Map.of(
        "user.id",
        "customer-" + (index * 7 % 19 + 1),
        "gen_ai.agent.version",
        upgraded ? "1.5" : "1.4",
        "deployment.environment.name",
        "production",
        "channel",
        index % 3 == 0 ? "app" : "web",
        "intent",
        intent);
  }

  /** One tool call in five fails, and a second try saves a third of those turns. */
  private static Turn opening(Errand errand, Random random) {
    String question = oneOf(errand.questions, random);
    List<Step> steps = new ArrayList<>();
    if (random.nextInt(5) == 0) {
      steps.add(errand.step.failing(errand.error));
      if (random.nextInt(3) > 0) {
        return new Turn(question, steps, "", "", errand.error, "", false, 0, null);
      }
    }
    steps.add(errand.step);
    var score = new Score("relevance", random.nextInt(70, 100) / 100.0, "It answers the question.");
    return new Turn(question, steps, errand.reply, errand.reply, "", "", false, 0, score);
  }

  private static <T> T oneOf(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
