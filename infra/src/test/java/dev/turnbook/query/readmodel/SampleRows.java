package dev.turnbook.query.readmodel;

import dev.turnbook.query.conversation.search.Passage;
import dev.turnbook.query.figures.facts.FactSummary;
import dev.turnbook.query.signals.SignalKind;
import dev.turnbook.query.signals.SignalSummary;
import dev.turnbook.reader.label.Label;
import dev.turnbook.reader.turn.TraceRoot;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.reader.turn.TurnLink;
import dev.turnbook.shared.failure.SetAside;
import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.message.Part;
import dev.turnbook.shared.message.Role;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Rows for the tests of the read model. */
final class SampleRows {
  static final String WORKSPACE = "default";
  static final Instant START = Instant.parse("2026-01-01T00:00:00Z");
  static final ListPosition END = new ListPosition(Long.MAX_VALUE, "");

  private SampleRows() {}

  static ChatHeader header(String id, long version, long second, String... facets) {
    return new ChatHeader(
        id,
        WORKSPACE,
        "chat.$\0\ud83d" + id,
        MessageSource.TRACES,
        false,
        new ConversationPeriods(List.of(3L)),
        version,
        START.plusSeconds(second),
        new Activity(version, START),
        null,
        false,
        0,
        0,
        TraceSums.ZERO,
        TurnSummary.EMPTY,
        FactSummary.EMPTY,
        new SignalSummary(List.of(SignalKind.NO_REPLY), 0.25),
        false,
        Map.of(Label.USER_ID, "$where"),
        List.of(facets));
  }

  static TraceRow trace(String id) {
    return new TraceRow(
        id,
        List.of(1L, Long.MAX_VALUE),
        false,
        false,
        2,
        TraceRoot.AROUND_STEPS,
        Map.of(),
        "scope",
        List.of(TurnOutline.of(turn("outlined"), Passage.of(turn("outlined")))));
  }

  static Turn turn(String words) {
    return turn(new Part.Text(words));
  }

  static Turn turn(Part reply) {
    return new Turn(
        List.of("t"),
        START,
        START.plusNanos(1),
        null,
        new Message(Role.ASSISTANT, List.of(reply)),
        null,
        List.of(),
        List.of(),
        List.of(),
        TurnLink.NONE,
        List.of(),
        null);
  }

  static SetAside setAside(String id, String cause) {
    return new SetAside(SetAside.Stage.PROJECTION, id, START, cause);
  }

  static ChatHeaderQuery all(String... facets) {
    return new ChatHeaderQuery(List.of(facets), Long.MIN_VALUE, END, 1000);
  }

  /** Text that still has this many bytes when it is packed. */
  static String noise(int bytes) {
    byte[] noise = new byte[bytes];
    new Random(1).nextBytes(noise);
    return Base64.getEncoder().encodeToString(noise);
  }
}
