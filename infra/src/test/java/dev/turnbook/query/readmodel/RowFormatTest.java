package dev.turnbook.query.readmodel;

import static dev.turnbook.query.readmodel.SampleRows.START;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.query.conversation.search.Passage;
import dev.turnbook.query.conversation.search.Terms;
import dev.turnbook.query.figures.facts.Dimension;
import dev.turnbook.query.figures.facts.Fact;
import dev.turnbook.query.figures.facts.FactMaker;
import dev.turnbook.query.figures.facts.Series;
import dev.turnbook.query.figures.sums.Cell;
import dev.turnbook.query.figures.sums.Sums;
import dev.turnbook.query.signals.CallPrint;
import dev.turnbook.query.signals.CodeUse;
import dev.turnbook.query.signals.Codes;
import dev.turnbook.query.signals.Signal;
import dev.turnbook.query.signals.SignalKind;
import dev.turnbook.query.signals.TurnClues;
import dev.turnbook.reader.label.Label;
import dev.turnbook.reader.turn.Step;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.reader.turn.Usage;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.score.Comment;
import dev.turnbook.shared.score.MessagePin;
import dev.turnbook.shared.score.Score;
import dev.turnbook.shared.score.Target;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.core.io.ClassPathResource;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.NullNode;

/**
 * When this fails, rows have changed: raise {@link RowJson#FORMAT}, and then pin the new examples.
 */
class RowFormatTest {
  @Test
  void rowsAreWrittenAsTheirFormatSays() throws IOException {
    Step step =
        new Step(
            Step.Kind.TOOL,
            "look",
            "0a",
            START,
            START.plusSeconds(1),
            BooleanNode.TRUE,
            NullNode.getInstance(),
            "failed",
            null,
            Usage.NONE,
            null,
            "call",
            "One moment");
    Turn turn = SampleRows.turn("words").withSteps(List.of(step));
    Score score = new Score("helpful", 1.0, "yes", "why", Score.Source.TRACE, "01", null, null);
    Fact fact =
        new FactMaker(Map.of()).ofTurn(turn, FactMaker.Origin.NONE, List.of(score), any -> "01");
    Sums sums = Sums.empty();
    sums.add(fact, Series.TOTAL, 1);
    Stream<Object> rows =
        Stream.of(
            SampleRows.header("aa", 1, 2, "facet"),
            SampleRows.trace("01"),
            new TurnRows.Row(
                turn,
                new TurnClues(
                    List.of(CallPrint.of(step.input(), Json.OWN.readTree("{\"a\": [1, \"b\"]}"))),
                    new CodeUse(
                        new byte[] {1, 2},
                        List.of(new CodeUse.Unsourced(new Codes.Code("PX-1", 7), 0)),
                        CodeUse.Sight.STEPS))),
            new ChatSignals.Placed(
                Signal.of(SignalKind.LOOP, "look", List.of(1), "why"),
                new TurnKey(1, "01", 0),
                2,
                "1.0"),
            OccurrenceRows.Occurrence.of(
                fact.failures().get(0).cause(), 2, "aa", Map.of(Label.USER_ID, "ann")),
            TurnOutline.of(turn, Passage.of(turn)),
            new HistoryRow(
                "aa",
                1,
                "default",
                "chat-opened",
                START,
                "admin",
                "key",
                "hash",
                HistoryRow.Details.NONE),
            new ChatScores(
                Map.of("01", List.of(score)),
                List.of(new ChatScores.Posted(1, score.by("ann"), null, Instant.EPOCH)),
                1),
            new PostedComment(
                2,
                new Comment(
                    "4", "text", "ann", START, null, null, null, new Target.EarlierMessage(3, 1)),
                new MessagePin(1, 3, "0123456789ab")),
            SampleRows.setAside("aa", "cause"),
            fact,
            new Cell(Series.TOTAL, 4, sums),
            Dimension.values(),
            Sums.Count.values(),
            fact.failures().get(0).cause().key(),
            new Terms("default").of(Passage.of(turn)));

    assertThat(
            rows.map(row -> new String(RowJson.write(row), UTF_8) + '\n')
                .collect(Collectors.joining()))
        .isEqualTo(
            new ClassPathResource("rows-" + RowJson.FORMAT + ".jsonl").getContentAsString(UTF_8));
  }
}
