package dev.turnbook.query.projection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.query.readmodel.Activity;
import dev.turnbook.query.readmodel.ChatDocument;
import dev.turnbook.query.readmodel.ChatScores;
import dev.turnbook.query.readmodel.Facets;
import dev.turnbook.query.readmodel.ScoreFacets;
import dev.turnbook.shared.event.ConversationEvent;
import dev.turnbook.shared.event.Stamp;
import dev.turnbook.shared.identity.Actor;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.payload.ContentReader;
import dev.turnbook.shared.payload.PayloadRef;
import dev.turnbook.shared.score.Score;
import java.lang.reflect.Proxy;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class ScoreUpdatesTest {
  private static final ScoreFacets FACETS = new ScoreFacets(new Facets("workspace"));

  private static final Activity NO_ACTIVITY = new Activity(0, Instant.EPOCH);
  private static final PinnedMessages NO_MESSAGES =
      new PinnedMessages(ChatDocument.MESSAGES::empty, false);

  private final Map<Long, byte[]> payloads = new HashMap<>();
  private final ContentReader content =
      (ContentReader)
          Proxy.newProxyInstance(
              getClass().getClassLoader(),
              new Class<?>[] {ContentReader.class},
              (proxy, method, arguments) -> payloads.get(arguments[0]));

  @Test
  void aLaterScoreOfASubjectReplacesTheEarlierUntilItIsRedacted() {
    Score first = new Score("helpful", 0.0, null, null, Score.Source.API, null, null, null);
    Score second = new Score("helpful", 1.0, null, null, Score.Source.API, null, null, null);
    Score traced = score(new Random(1), 3, "trace");
    payloads.put(1L, Json.OWN.writeValueAsBytes(first));
    payloads.put(2L, Json.OWN.writeValueAsBytes(second));
    var updates = new ScoreUpdates(ChatScores.NONE);

    updates.post(posted(1, "ann", false));
    updates.post(posted(2, "ann", false));
    updates.replaceOfTrace("trace", List.of(traced));
    assertThat(updates.save(new InMemoryChatRows(), "chat", content, NO_MESSAGES, 0, NO_ACTIVITY))
        .containsExactlyInAnyOrder(traced, second.by("ann"));

    updates.redact(
        new ConversationEvent.PayloadsRedacted(
            posted(3, "retention", false).stamp(),
            ConversationEvent.PayloadsRedacted.Reason.TRANSCRIPT_EXPIRED,
            List.of(1L, 2L),
            null,
            null));
    assertThat(updates.save(new InMemoryChatRows(), "chat", content, NO_MESSAGES, 0, NO_ACTIVITY))
        .containsExactly(traced);
  }

  @Test
  void onlyAScoreOfRevision1ReplacesAnotherAuthors() {
    assertThat(authorsAfter(List.of(posted(1, "ann", true), posted(2, "bo", true))))
        .containsExactly("bo");
    assertThat(authorsAfter(List.of(posted(1, "ann", true), posted(2, "bo", false))))
        .containsExactly("ann", "bo");
    assertThat(authorsAfter(List.of(posted(1, "ann", true), posted(2, "ann", false))))
        .containsExactly("ann");
  }

  @Test
  void withdrawingDoesNotBringBackAReplacedScore() {
    var posts = List.of(posted(1, "ann", false), posted(2, "bo", false), posted(3, "ann", false));
    assertThat(authorsAfter(posts, new PayloadRef(3, ""))).containsExactly("bo");
  }

  private List<String> authorsAfter(
      List<ConversationEvent.ScoreRecorded> posts, PayloadRef... withdrawn) {
    Score score = new Score("helpful", 0.0, null, null, Score.Source.API, null, null, null);
    posts.forEach(post -> payloads.put(post.score().id(), Json.OWN.writeValueAsBytes(score)));
    var updates = new ScoreUpdates(ChatScores.NONE);
    posts.forEach(updates::post);
    Stream.of(withdrawn).forEach(updates::withdraw);
    return updates
        .save(new InMemoryChatRows(), "chat", content, NO_MESSAGES, 0, NO_ACTIVITY)
        .stream()
        .map(Score::author)
        .toList();
  }

  private static ConversationEvent.ScoreRecorded posted(
      long payload, String author, boolean replacesAnyAuthor) {
    Actor actor = new Actor("key" + payload, author);
    return new ConversationEvent.ScoreRecorded(
        new Stamp("chat", payload, "workspace", actor, Instant.EPOCH, null),
        new PayloadRef(payload, ""),
        null,
        replacesAnyAuthor);
  }

  @Test
  void theExtremesHaveTheFacetsOfEveryScore() {
    Random dice = new Random(1);
    List<Score> ratings = Stream.generate(() -> score(dice, 3, null)).limit(60).toList();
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
