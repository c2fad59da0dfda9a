package dev.turnbook.query.projection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.command.transcript.TranscriptsTarget;
import dev.turnbook.query.conversation.search.Passage;
import dev.turnbook.query.readmodel.RowJson;
import dev.turnbook.query.readmodel.TraceRow;
import dev.turnbook.query.readmodel.TurnOutline;
import dev.turnbook.reader.label.Labels;
import dev.turnbook.reader.logs.LogEvents;
import dev.turnbook.reader.naming.ChatNames;
import dev.turnbook.reader.naming.TestMarks;
import dev.turnbook.reader.span.Editions;
import dev.turnbook.reader.span.ElevenLabsTraces;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.reader.turn.TraceContents;
import dev.turnbook.reader.turn.TraceReader;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.reader.turn.TurnLink;
import dev.turnbook.reader.turn.Turns;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What holds for any spans that were received, from naming their chats to the stored rows. */
public final class TraceProperties {
  private TraceProperties() {}

  public static void check(List<ReceivedSpan> sent) {
    List<ReceivedSpan> kept =
        ElevenLabsTraces.gathered(sent).orElse(sent).stream()
            .filter(ReceivedSpan::hasValidIds)
            .filter(span -> !ChatNames.hasOverlongName(span) && !TestMarks.hasOverlongMark(span))
            .toList();
    try {
      Spans.byTrace(Spans.ofStored(Spans.toRequest(kept).toByteArray()))
          .values()
          .forEach(TraceProperties::checkTrace);
    } catch (Refusal refusal) {
      throw new AssertionError("Refused after it was acknowledged", refusal);
    }
  }

  private static void checkTrace(List<ReceivedSpan> arrived) {
    List<ReceivedSpan> trace = Editions.current(List.of(), arrived);
    Map<String, List<ReceivedSpan>> chats = ChatNames.split(trace);
    List<ReceivedSpan> backwards = Editions.current(List.of(), reversed(arrived));
    assertThat(ChatNames.split(backwards).keySet()).isEqualTo(chats.keySet());
    assertThat(TestMarks.of(backwards)).isEqualTo(TestMarks.of(trace));
    assertThat(Labels.userIds(backwards)).isEqualTo(Labels.userIds(trace));
    (chats.isEmpty() ? List.of(trace) : chats.values()).forEach(TraceProperties::checkShare);
  }

  private static void checkShare(List<ReceivedSpan> share) {
    List<ReceivedSpan> spans = LogEvents.joined(share);
    if (spans.isEmpty()) {
      return;
    }
    TraceContents read = TraceContents.of(share, TraceReader.CURRENT);
    TraceRow row =
        new TraceEdits(share.get(0).traceId(), Optional.empty())
            .row(
                read,
                read.turns().stream().map(turn -> TurnOutline.of(turn, Passage.of(turn))).toList());
    assertThat(RowJson.read(RowJson.write(row), TraceRow.class)).as("stored row").isEqualTo(row);
    for (Turn turn : read.turns()) {
      assertThat(written(RowJson.unpack(RowJson.pack(turn), Turn.class)))
          .as("stored turn")
          .isEqualTo(written(turn));
    }

    List<Turn> turns = Turns.read(reversed(spans));
    assertThat(read.turns().stream().map(TraceProperties::written).toList())
        .as("in another order")
        .isEqualTo(turns.stream().map(TraceProperties::written).toList());
    assertThat(Turns.scores(reversed(spans), turns)).as("scores").isEqualTo(read.scores());

    assertThat(turns).isSortedAccordingTo(Comparator.comparing(Turn::startedAt));
    for (List<Turn> parts : TurnLink.group(turns, Turn::link)) {
      checkTurn(Turns.join(parts));
    }
  }

  private static void checkTurn(Turn turn) {
    assertThat(turn.endedAt()).isAfterOrEqualTo(turn.startedAt());
    assertThat(turn.usage().inputTokens()).isNotNegative();
    assertThat(turn.usage().outputTokens()).isNotNegative();
    TranscriptsTarget.requireImportable(Turns.messages(turn));
  }

  private static String written(Turn turn) {
    return Json.OWN.writeValueAsString(turn);
  }

  private static List<ReceivedSpan> reversed(List<ReceivedSpan> spans) {
    List<ReceivedSpan> reversed = new ArrayList<>(spans);
    Collections.reverse(reversed);
    return reversed;
  }
}
