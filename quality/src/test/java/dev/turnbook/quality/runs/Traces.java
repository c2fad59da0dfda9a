package dev.turnbook.quality.runs;

import dev.turnbook.query.conversation.TurnView;
import dev.turnbook.query.price.PricedUsage;
import dev.turnbook.reader.turn.Step;
import dev.turnbook.reader.turn.TraceRoot;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Builds what a test's turns are made of. */
final class Traces {
  private static final Instant START = Instant.EPOCH;

  private Traces() {}

  static Exchange said(String message, String reply) {
    return new Exchange(message, reply, 1);
  }

  /** A turn whose root has come. Its words may be null. */
  static TestTurn.Traced whole(String user, String reply, String... tools) {
    return turn(user, reply, TraceRoot.AROUND_STEPS, tools);
  }

  /** Steps whose root is still to come. */
  static TestTurn.Traced steps(String... tools) {
    return turn(null, null, TraceRoot.MISSING, tools);
  }

  static TestTurn.Traced turn(String user, String reply, TraceRoot root, String... tools) {
    JsonNode none = MissingNode.getInstance();
    List<Step> steps =
        Stream.of(tools)
            .map(
                name ->
                    new Step(
                        Step.Kind.TOOL,
                        name,
                        "01",
                        START,
                        START.plusSeconds(1),
                        none,
                        none,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null))
            .toList();
    TurnView view =
        new TurnView(
            List.of("0a"),
            START,
            START.plusSeconds(2),
            user,
            reply,
            false,
            null,
            steps,
            PricedUsage.NONE,
            null,
            List.of(),
            false,
            List.of(),
            List.of(),
            () -> null);
    return new TestTurn.Traced(view, List.of(), root, () -> view);
  }
}
