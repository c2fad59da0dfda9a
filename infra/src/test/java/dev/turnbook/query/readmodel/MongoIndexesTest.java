package dev.turnbook.query.readmodel;

import static dev.turnbook.query.readmodel.ChatDocument.MESSAGES;
import static dev.turnbook.query.readmodel.SampleRows.WORKSPACE;
import static dev.turnbook.query.readmodel.SampleRows.all;
import static dev.turnbook.query.readmodel.SampleRows.header;
import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.ConnectionString;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import dev.turnbook.infra.support.Mongod;
import dev.turnbook.query.figures.facts.TimeRange;
import dev.turnbook.query.readmodel.mongo.MongoReadModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.bson.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Has MongoDB record the adapter's queries, and then explain them. */
class MongoIndexesTest {
  private final String uri = Mongod.shared().newDatabaseUri();
  private final MongoReadModel model = new MongoReadModel(uri, "log", ReadModel.FIRST);
  private final MongoClient client = MongoClients.create(uri);
  private final MongoDatabase database =
      client.getDatabase(new ConnectionString(uri).getDatabase());

  @AfterEach
  void close() {
    model.close();
    database.drop();
    client.close();
  }

  @Test
  void noQueryScansACollectionOrSortsInMemory() {
    model.update(rows -> List.of("a", "b", "c").forEach(id -> ReadModelContract.fill(rows, id)));
    List<Document> plans =
        explain(
            rows -> {
              ReadModelContract.fill(rows, "d");
              rows.header("a");
              rows.headers(all("any"));
              rows.forEachId(all("any"), id -> {});
              rows.headers(
                  new ChatHeaderQuery(List.of("any", "other"), 0, header("b", 1, 0).position(), 5));
              rows.trace("a", "1");
              rows.traces("a");
              rows.headersOf(List.of("a", "b"));
              rows.chatsWithTerm(7, 5);
              rows.chatsWithTermAmong(7, List.of("a", "b"));
              rows.passagesWithTerm("a", 7);
              rows.removePassage("a", "1");
              rows.facts("a");
              rows.factsInSlot("a", 1);
              rows.moments(7, TimeRange.ALL, true, 5);
              rows.moments(7, TimeRange.ALL, false, 5);
              rows.forEachSum(WORKSPACE, 0, 0, 5, sums -> {});
              rows.pendingSums(WORKSPACE);
              rows.forEachOccurrence(WORKSPACE, TimeRange.ALL, occurrence -> {});
              rows.occurrences(WORKSPACE, 7, TimeRange.ALL, 5);
              rows.turns("a");
              rows.turnKeys("a");
              rows.turnsFrom("a", new TurnKey(0, "1", 0), 5);
              rows.turnsBefore("a", new TurnKey(0, "1", 1), 5);
              rows.removeTurn("a", new TurnKey(0, "1", 0));
              rows.document("a", MESSAGES);
              rows.totals(WORKSPACE);
              rows.tests(WORKSPACE, "", 5);
              rows.testChats(WORKSPACE, "test");
              rows.history("a", 0, 5);
              rows.imports(new ImportQuery(WORKSPACE, "type", null, "", ":", 5));
              rows.imports(new ImportQuery(WORKSPACE, "type", "ann", "", ":", 5));
              rows.chats("a", 5);
              rows.setAside();
              rows.progress(Partitions.ALL);
              rows.blockFrom(new LogBlock(WORKSPACE, 1));
              rows.removeTrace("a", "1");
              rows.removeTestChat(WORKSPACE, "test", "a");
              rows.removeSetAside("a");
              rows.removeContent("b");
            });
    assertThat(plans)
        .extracting(plan -> plan.getEmbedded(List.of("command", "find"), String.class))
        .containsAll(
            database
                .listCollectionNames()
                .filter(Filters.ne("name", "system.profile"))
                .into(new ArrayList<>()));
    assertThat(plans)
        .extracting(
            plan ->
                plan.getEmbedded(List.of("queryPlanner", "winningPlan"), Document.class).toJson())
        .allSatisfy(
            plan ->
                assertThat(plan)
                    .containsAnyOf("IXSCAN", "IDHACK")
                    .doesNotContain("COLLSCAN", "\"SORT\""));
  }

  @Test
  void aPageReadsOnlyItsOwnHeadsAndTheFirstFacetDrivesIt() {
    model.update(
        rows ->
            IntStream.range(100, 400)
                .forEach(n -> rows.saveHeader(header("c" + n, 1, 0, "any", "in" + n % 100), null)));
    assertThat(headsRead(all("in7", "any"))).isEqualTo(3);
    assertThat(headsRead(all("any", "in7"))).isEqualTo(300);
    assertThat(
            headsRead(new ChatHeaderQuery(List.of("any"), 0, header("c200", 1, 0).position(), 5)))
        .isEqualTo(5);
  }

  /** MongoDB refuses a shard key that a unique index does not begin with. */
  @Test
  void everyCollectionThatHasAConversationCanBeShardedByIt() {
    model.prepare();
    List<List<String>> keys = new ArrayList<>();
    for (String name : database.listCollectionNames()) {
      for (Document index : database.getCollection(name).listIndexes()) {
        if (index.getBoolean("unique", false)) {
          keys.add(List.copyOf(index.get("key", Document.class).keySet()));
        }
      }
    }
    assertThat(keys)
        .filteredOn(key -> key.contains("conversation"))
        .isNotEmpty()
        .allMatch(key -> key.get(0).equals("conversation"));
  }

  private int headsRead(ChatHeaderQuery query) {
    return explain(rows -> rows.headers(query)).stream()
        .filter(
            plan ->
                plan.getEmbedded(List.of("command", "find"), String.class)
                    .equals("head_" + RowJson.FORMAT))
        .mapToInt(
            plan -> plan.getEmbedded(List.of("executionStats", "totalDocsExamined"), Integer.class))
        .sum();
  }

  private List<Document> explain(Consumer<ReadModel.RowEditor> work) {
    var profile = database.getCollection("system.profile");
    profile.drop();
    database.runCommand(new Document("profile", 2));
    model.update(work);
    database.runCommand(new Document("profile", 0));
    return profile
        .find(Filters.in("op", "query", "update", "remove"))
        .map(entry -> database.runCommand(new Document("explain", asFind(entry))))
        .into(new ArrayList<>());
  }

  private static Document asFind(Document entry) {
    Document command = entry.get("command", Document.class);
    if (command.containsKey("q")) {
      String namespace = entry.getString("ns");
      return new Document("find", namespace.substring(namespace.indexOf('.') + 1))
          .append("filter", command.get("q"));
    }
    command.keySet().retainAll(Set.of("find", "filter", "sort", "hint", "projection", "limit"));
    return command;
  }
}
