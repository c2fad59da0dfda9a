package dev.turnbook.query.projection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.query.model.ChatScores;
import dev.turnbook.query.model.Document;
import dev.turnbook.query.model.Facets;
import dev.turnbook.query.model.ScoreFacets;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.payload.ContentReader;
import dev.turnbook.shared.payload.PayloadRef;
import dev.turnbook.shared.score.Score;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScoreUpdatesTest {
  private static final ScoreFacets FACETS = new ScoreFacets(new Facets("workspace"));

  private final Map<Long, byte[]> payloads = new HashMap<>();
  private final ContentReader content =
      (ContentReader)
          Proxy.newProxyInstance(
              getClass().getClassLoader(),
              new Class<?>[] {ContentReader.class},
              (proxy, method, arguments) -> payloads.get(arguments[0]));

  /** The last has more pairs of name and label than get facets. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5, 40, 100_000})
  void pagesAndFacetsAreThoseOfAllTheScoresInForce(int labels) {
    Random dice = new Random(labels);
    ScratchRows rows = new ScratchRows();
    ChatScores expected = new ChatScores(new TreeMap<>(), new ArrayList<>());
    for (int step = 0; step < 260; step++) {
      var updates = new ScoreUpdates(rows, "chat", !expected.all().isEmpty());
      if (dice.nextInt(15) == 0) {
        Score score = score(dice, labels, null);
        payloads.put((long) step, Json.OWN.writeValueAsBytes(score));
        updates.post(new PayloadRef(step, ""));
        expected.posted().removeIf(earlier -> earlier.score().subject().equals(score.subject()));
        expected.posted().add(new ChatScores.Posted(step, score));
      } else if (dice.nextInt(30) == 0 && !expected.posted().isEmpty()) {
        updates.redact(List.of(expected.posted().remove(0).payload()));
      }
      for (int i = dice.nextInt(3); i > 0; i--) {
        String traceId = "t" + (dice.nextInt(5) == 0 ? dice.nextInt(step + 1) : step);
        List<Score> scores =
            Stream.generate(() -> score(dice, labels, traceId)).limit(dice.nextInt(9)).toList();
        updates.replaceOfTrace(traceId, scores);
        expected.traced().compute(traceId, (key, old) -> scores.isEmpty() ? null : scores);
      }
      assertThat(FACETS.of(updates.save(content)))
          .isEqualTo(FACETS.of(ScoreFacets.Rating.of(expected.all())));
      List<ChatScores> pages = ChatScores.pages(rows, "chat", 0, Integer.MAX_VALUE);
      assertThat(
              pages.stream()
                  .flatMap(page -> page.traced().entrySet().stream())
                  .sorted(Map.Entry.comparingByKey())
                  .toList())
          .isEqualTo(List.copyOf(expected.traced().entrySet()));
      assertThat(pages.stream().flatMap(page -> page.posted().stream()).toList())
          .isEqualTo(expected.posted());
    }
    assertThat(rows.pages("chat", Document.SCORES, 0, Integer.MAX_VALUE)).hasSizeGreaterThan(2);

    var updates = new ScoreUpdates(rows, "chat", true);
    expected.traced().keySet().forEach(traceId -> updates.replaceOfTrace(traceId, List.of()));
    updates.redact(List.copyOf(payloads.keySet()));
    assertThat(updates.save(content)).isEmpty();
    assertThat(rows.document("chat", Document.SETTLED_SCORES)).isEmpty();
  }

  @Test
  void theExtremesHaveTheFacetsOfEveryScore() {
    Random dice = new Random(1);
    List<ScoreFacets.Rating> ratings =
        ScoreFacets.Rating.of(Stream.generate(() -> score(dice, 3, null)).limit(60).toList());
    assertThat(FACETS.of(ratings))
        .isEqualTo(
            ratings.stream()
                .flatMap(each -> FACETS.of(List.of(each)).stream())
                .collect(Collectors.toSet()));
  }

  private static Score score(Random dice, int labels, @Nullable String traceId) {
    return new Score(
        "name" + dice.nextInt(3),
        dice.nextInt(4) == 0 ? null : Math.exp(dice.nextGaussian() * 1.5),
        "label" + dice.nextInt(labels),
        null,
        Score.Source.TRACE,
        traceId,
        null,
        null);
  }
}
