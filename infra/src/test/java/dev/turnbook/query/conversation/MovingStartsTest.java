package dev.turnbook.query.conversation;

import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Stores;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.query.figures.analytics.Analytics;
import dev.turnbook.query.figures.facts.TimeRange;
import dev.turnbook.query.figures.failures.FailureGroup;
import dev.turnbook.query.figures.failures.FailureQueries;
import dev.turnbook.query.figures.tally.FigureQuery;
import dev.turnbook.query.figures.tally.FigureReader;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.query.price.Prices;
import dev.turnbook.query.projection.PointInTimeProjector;
import dev.turnbook.query.readmodel.ReadModel;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An answer about all conversations has each once, wherever their starts move meanwhile. */
class MovingStartsTest {
  private static final int CHATS = 210;

  @ParameterizedTest(name = "with MongoDB: {0}")
  @ValueSource(booleans = {false, true})
  void scansHaveEveryConversationOnce(boolean cluster, @TempDir Path folder) {
    try (TestServer server = new TestServer(folder, cluster ? Stores.cluster() : Map.of())) {
      ReadModel model = server.component(ReadModel.class);
      SnippetFinder snippets = server.component(SnippetFinder.class);
      var search = ConversationFilter.parse(new RawParameters(Map.of("q", "order")));
      for (ConversationFilter filter : List.of(ConversationFilter.ALL, search)) {
        var moving = new MovingStarts(model, server.newWorkspace());
        List<String> exported = new ArrayList<>();
        new ConversationScan(
                moving,
                server.component(PointInTimeProjector.class),
                server.component(WindowReader.class),
                snippets)
            .current(moving.workspace, filter)
            .forEachRemaining(view -> exported.add(view.summary().externalId()));
        assertThat(exported).hasSize(CHATS).doesNotHaveDuplicates();
      }

      var filtered = new FigureQuery(TimeRange.ALL, ZoneOffset.UTC, search);
      var analysed = new MovingStarts(model, server.newWorkspace());
      assertThat(
              new Analytics(new FigureReader(analysed, snippets), workspace -> Prices.NONE)
                  .total(analysed.workspace, filtered)
                  .conversations())
          .isEqualTo(CHATS);

      var failing = new MovingStarts(model, server.newWorkspace());
      assertThat(
              new FailureQueries(new FigureReader(failing, snippets), model)
                  .list(failing.workspace, PageRequest.FIRST, filtered, null)
                  .page()
                  .items())
          .map(FailureGroup::conversations)
          .containsExactly((long) CHATS);
    }
  }

  /**
   * Fills a workspace. After the first read of it, two imports make its oldest chats the newest,
   * and an early turn makes the newest the oldest.
   */
  private static final class MovingStarts implements ReadModel {
    final String workspace;
    private final ReadModel model;
    private final Api api;
    private boolean moved;

    MovingStarts(ReadModel model, Api api) {
      this.model = model;
      this.api = api;
      api.send(
          IntStream.range(0, CHATS)
              .mapToObj(i -> aTurn("chat" + i, "My order", "a").atMinute(-i))
              .flatMap(turn -> Stream.of(turn, turn.tool("lookup").failing("Timeout")))
              .toArray(TestSpan[]::new));
      String id = api.read("chat0").path("id").asString();
      workspace = model.read(rows -> rows.header(id)).orElseThrow().workspace();
    }

    @Override
    public <T> T read(Function<Rows, T> reading) {
      T result = model.read(reading);
      if (!moved) {
        moved = true;
        for (int i = CHATS - 2; i < CHATS; i++) {
          api.importWith("chat" + i, Map.of("startedAt", "2027-06-01T00:00:00Z"), user("My order"))
              .ok();
        }
        api.send(aTurn("chat0", "Earlier", "a").atMinute(-1000));
      }
      return result;
    }

    @Override
    public void update(Consumer<RowEditor> changes) {
      model.update(changes);
    }
  }
}
