package dev.turnbook.cli.demo;

import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;

/** Two weeks of made-up everyday chats, the same ones each time. */
final class SampleTraffic {
  private static final int CHATS = 48;
  private static final Duration PERIOD = Duration.ofDays(14);

  /** A question that one tool answers. In each text, # stands for the chat's number. */
  private record Errand(
      String agent,
      String intent,
      String question,
      String tool,
      String arguments,
      String result,
      String reply,
      String error) {}

  private static final List<Errand> ERRANDS =
      List.of(
          new Errand(
              "workshop",
              "repair",
              "How is the repair on ticket # going?",
              "repair_status",
              "{\"ticket\":#}",
              "{\"state\":\"waiting for parts\",\"due\":\"Thursday\"}",
              "We are waiting for a part. It should be done on Thursday.",
              "Ticket # was not found"),
          new Errand(
              "workshop",
              "booking",
              "Can I bring my bike in for a service on Monday?",
              "book_service",
              "{\"day\":\"Monday\"}",
              "{\"booking\":#,\"time\":\"09:30\"}",
              "Yes, you are booked in for Monday at 9:30.",
              "The calendar did not answer"),
          new Errand(
              "orders",
              "delivery",
              "Where is my order #?",
              "track_parcel",
              "{\"order\":#}",
              "{\"state\":\"in transit\",\"eta\":\"tomorrow\"}",
              "It is on its way and should arrive tomorrow.",
              "The carrier refused order #: too many requests"),
          new Errand(
              "sales",
              "stock",
              "Do you have 28 inch winter tyres?",
              "check_stock",
              "{\"item\":\"winter tyre\",\"size\":28}",
              "{\"inStock\":6,\"price\":42.00}",
              "We have six, at 42 euros each.",
              "The stock list is being updated"));

  private final Random random = new Random(7);
  private final List<ExportTraceServiceRequest> traces = new ArrayList<>();

  private SampleTraffic() {}

  static List<ExportTraceServiceRequest> until(Instant end) {
    SampleTraffic traffic = new SampleTraffic();
    Duration gap = PERIOD.dividedBy(CHATS);
    for (int i = 0; i < CHATS; i++) {
      Instant due = end.minus(gap.multipliedBy(CHATS - i));
      traffic.addChat(i, due.minusSeconds(traffic.random.nextLong(2 * gap.toSeconds())));
    }
    return traffic.traces;
  }

  private void addChat(int index, Instant start) {
    String number = Integer.toString(1040 + index);
    Errand errand = ERRANDS.get(random.nextInt(ERRANDS.size()));
    String arguments = errand.arguments.replace("#", number);
    Function<Instant, SampleTurn> turnAt =
        time ->
            new SampleTurn(errand.agent, time)
                .in("chat-" + number)
                .with("user.id", "customer-" + (index * 7 % 19 + 1))
                .with("gen_ai.agent.version", index < CHATS / 2 ? "1.4" : "1.5")
                .with("deployment.environment.name", "production")
                .with("channel", index % 3 == 0 ? "app" : "web")
                .with("intent", errand.intent);

    SampleTurn first =
        turnAt
            .apply(start)
            .asked(errand.question.replace("#", number))
            .model(random.nextInt(200, 900), random.nextInt(12, 40));
    if (random.nextInt(5) == 0) {
      String error = errand.error.replace("#", number);
      first.failingTool(errand.tool, arguments, error, random.nextInt(900, 5000));
      if (random.nextInt(3) > 0) {
        traces.add(first.fails(error));
        return;
      }
    }
    traces.add(
        first
            .tool(
                errand.tool, arguments, errand.result.replace("#", number), random.nextInt(60, 900))
            .model(random.nextInt(900, 1500), random.nextInt(15, 70))
            .scored("relevance", random.nextInt(70, 100) / 100.0, "It answers the question.")
            .replies(errand.reply));
    if (random.nextBoolean()) {
      traces.add(openingHours(turnAt.apply(start.plusSeconds(40))));
    }
  }

  private ExportTraceServiceRequest openingHours(SampleTurn turn) {
    return turn.asked("Thanks. How late are you open?")
        .retrieval(
            "opening hours",
            "[{\"id\":\"hours\",\"content\":\"Weekdays 9 to 18, Saturdays 9 to 14.\",\"score\":0.88}]",
            random.nextInt(40, 260))
        .model(random.nextInt(1200, 2200), random.nextInt(14, 30))
        .replies("Until six on weekdays, and until two on Saturdays.");
  }
}
