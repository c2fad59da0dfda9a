package dev.turnbook.query.readmodel;

import static dev.turnbook.query.readmodel.SampleRows.END;
import static dev.turnbook.query.readmodel.SampleRows.START;
import static dev.turnbook.query.readmodel.SampleRows.WORKSPACE;
import static dev.turnbook.query.readmodel.SampleRows.all;
import static dev.turnbook.query.readmodel.SampleRows.header;
import static dev.turnbook.query.readmodel.SampleRows.noise;
import static dev.turnbook.query.readmodel.SampleRows.setAside;
import static dev.turnbook.query.readmodel.SampleRows.trace;
import static dev.turnbook.query.readmodel.SampleRows.turn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnbook.query.figures.facts.TimeRange;
import dev.turnbook.query.signals.TurnClues;
import dev.turnbook.reader.label.Label;
import dev.turnbook.reader.turn.TraceRoot;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.shared.failure.Failures;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.message.Part;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What every adapter of the read model must do. */
abstract class ReadModelContract {
  /** Empty at the start of each test. */
  abstract ReadModel model();

  /** The same store as a second writer has it. */
  abstract ReadModel otherWriter();

  @Test
  void startsEmpty() {
    look(this::assertEmpty);
  }

  @Test
  void occurrencesComeCauseByCauseInTheOrderOfTime() {
    var negative = new OccurrenceRows.Occurrence(Long.MIN_VALUE, 30, "aa", 1, 0, null);
    var first = new OccurrenceRows.Occurrence(7, 10, "bb", 2, -5, "1.0");
    var second = new OccurrenceRows.Occurrence(7, 20, "aa", 1, 0, null);
    var tied = new OccurrenceRows.Occurrence(7, 20, "cc", 1, Long.MAX_VALUE, "2.0");
    var removed = new OccurrenceRows.Occurrence(7, 20, "bb", 1, 0, null);
    change(
        rows -> {
          List.of(tied, removed, negative, second, first)
              .forEach(row -> rows.addOccurrence(WORKSPACE, row));
          rows.addOccurrence("other", removed);
          rows.removeOccurrence(WORKSPACE, removed);
        },
        rows -> {
          List<OccurrenceRows.Occurrence> all = new ArrayList<>();
          rows.forEachOccurrence(WORKSPACE, TimeRange.ALL, all::add);
          assertThat(all).containsExactly(negative, first, second, tied);
          all.clear();
          rows.forEachOccurrence(WORKSPACE, new TimeRange(20, 30), all::add);
          assertThat(all).containsExactly(second, tied);
          all.clear();
          rows.forEachOccurrence(WORKSPACE, 7, new TimeRange(10, 31), all::add);
          assertThat(all).containsExactly(first, second, tied);
          assertThat(rows.firstOccurrences(WORKSPACE, 7, TimeRange.ALL, 2))
              .containsExactly(first, second);
          assertThat(rows.occurrences(WORKSPACE, 7, TimeRange.ALL, 2))
              .containsExactly(tied, second);
          assertThat(rows.occurrences(WORKSPACE, 7, new TimeRange(0, 20), 9))
              .containsExactly(first);
          assertThat(rows.occurrences("other", 7, TimeRange.ALL, 9)).containsExactly(removed);
        });
  }

  @Test
  void historyOutlivesContentAndImportsAreListedNewestFirst() {
    HistoryRow opened = event("aa", 1, WORKSPACE, "ann", 0);
    HistoryRow first = event("aa", 2, WORKSPACE, "ann", 1);
    HistoryRow tied = event("bb", 10, WORKSPACE, "$bob", 1);
    HistoryRow last = event("aa", 3, WORKSPACE, "ann", 2);
    String second = HistoryRow.orderAt(first.at());
    change(
        rows -> {
          rows.addHistory(opened, false);
          List.of(last, tied, first, first, event("cc", 2, "other", "ann", 1))
              .forEach(row -> rows.addHistory(row, true));
          List.of("bb", "aa", "cc").forEach(id -> rows.saveHeader(header(id, 1, 0), null));
          rows.removeContent("aa");
        },
        rows -> {
          assertThat(rows.history("aa", 0, 9)).containsExactly(opened, first, last);
          assertThat(rows.history("aa", 1, 1)).containsExactly(first);
          assertThat(rows.imports(new ImportQuery(WORKSPACE, "type", null, "", ":", 9)))
              .containsExactly(last, tied, first);
          assertThat(rows.imports(new ImportQuery(WORKSPACE, "type", "$bob", "", ":", 9)))
              .containsExactly(tied);
          assertThat(
                  rows.imports(new ImportQuery(WORKSPACE, "type", null, second, last.order(), 1)))
              .containsExactly(tied);
          assertThat(rows.imports(new ImportQuery(WORKSPACE, "type", null, "", second, 9)))
              .isEmpty();
          assertThat(rows.imports(new ImportQuery(WORKSPACE, "other", null, "", ":", 9))).isEmpty();
          assertThat(rows.chats("aa", 1)).containsExactly("bb");
        });
  }

  private static HistoryRow event(
      String id, long version, String workspace, String actor, int second) {
    return new HistoryRow(
        id,
        version,
        workspace,
        "type",
        START.plusSeconds(second),
        actor,
        "key",
        "hash",
        HistoryRow.Details.NONE);
  }

  @Test
  void aSavedHeadReplacesTheOldOneInLists() {
    ChatHeader first = header("aa", 1, 0, "any", "old");
    ChatHeader second = header("aa", 2, 9, "any", "new");
    model()
        .update(
            rows -> {
              rows.saveHeader(first, null);
              rows.saveHeader(header("bb", 1, 5, "any"), null);
            });
    change(
        rows -> rows.saveHeader(second, first),
        rows -> {
          assertThat(rows.header("aa")).contains(second);
          assertThat(rows.header("AA")).isEmpty();
          assertThat(rows.header("no id")).isEmpty();
          assertThat(rows.headers(all("old"))).isEmpty();
          assertThat(rows.headers(all("new"))).containsExactly(second);
          assertThat(rows.headers(all("any")))
              .extracting(ChatHeader::id)
              .containsExactly("aa", "bb");
        });
    change(
        rows -> rows.saveHeader(header("aa", 3, 9), second),
        rows ->
            assertThat(rows.headers(all("any"))).extracting(ChatHeader::id).containsExactly("bb"));
  }

  @Test
  void listsNeedEveryFacetAndKeepToTheirTimes() {
    ChatHeader a = header("aa", 1, 1, "x", "y", "$z");
    ChatHeader b = header("bb", 1, 2, "x", "y");
    ChatHeader c = header("cc", 1, 3, "x", "$z");
    long from = b.position().startedAtMicros();
    change(
        rows -> List.of(a, b, c).forEach(each -> rows.saveHeader(each, null)),
        rows -> {
          assertThat(rows.headers(all("x", "y"))).containsExactly(b, a);
          assertThat(rows.headers(all("y", "$z", "x"))).containsExactly(a);
          assertThat(rows.headers(all("x", "none"))).isEmpty();
          assertThat(rows.headers(new ChatHeaderQuery(List.of("x"), from, END, 9)))
              .containsExactly(c, b);
          assertThat(
                  rows.headers(new ChatHeaderQuery(List.of("x"), 0, new ListPosition(from, ""), 9)))
              .containsExactly(a);
          assertThat(
                  rows.headers(
                      new ChatHeaderQuery(List.of("x"), from + 1, new ListPosition(from, "z"), 9)))
              .isEmpty();
        });
  }

  @Test
  void pagesRunThroughTiesWithoutGapOrRepeat() {
    List<ChatHeader> headers =
        IntStream.range(0, 23)
            .mapToObj(n -> header("%04x".formatted(n * 37), 1, n % 3, "x", "y"))
            .toList();
    model().update(rows -> headers.forEach(each -> rows.saveHeader(each, null)));
    List<ChatHeader> expected =
        headers.stream().sorted(Comparator.comparing(ChatHeader::position).reversed()).toList();
    for (int from = 0; from <= expected.size(); from++) {
      var query =
          new ChatHeaderQuery(
              List.of("x", "y"), 0, from == 0 ? END : expected.get(from - 1).position(), 4);
      List<ChatHeader> page = model().read(rows -> rows.headers(query));
      assertThat(page).isEqualTo(expected.subList(from, Math.min(from + 4, expected.size())));
      List<String> ids = new ArrayList<>();
      look(rows -> rows.forEachId(query, ids::add));
      assertThat(ids).isEqualTo(page.stream().map(ChatHeader::id).toList());
    }
  }

  @Test
  void passagesThatTakeThePlaceOfOneWithTheSameTermAreAllFound() {
    change(
        rows -> rows.addPassage("aa", "old", new int[] {7}),
        rows -> assertThat(rows.chatsWithTerm(7, 9)).containsExactly("aa"));
    change(
        rows -> {
          rows.removePassage("aa", "old");
          rows.addPassage("aa", "new", new int[] {7, 8});
          rows.addPassage("bb", "new", new int[] {7});
        },
        rows -> assertThat(rows.chatsWithTerm(7, 9)).containsExactlyInAnyOrder("aa", "bb"));
  }

  @Test
  void turnsComeByTraceAndThenAsSaved() {
    List<Turn> many = IntStream.range(0, 1100).mapToObj(n -> turn("turn " + n)).toList();
    change(
        rows -> {
          add(rows, "aa", trace("02"), List.of(turn("last")));
          add(rows, "aa", trace("01"), many);
          add(rows, "aa", trace("03"), List.of());
          add(rows, "bb", trace("01"), List.of(turn("other")));
        },
        rows -> {
          assertThat(rows.trace("aa", "02")).contains(trace("02"));
          assertThat(rows.traces("aa"))
              .containsExactlyInAnyOrder(trace("01"), trace("02"), trace("03"));
          assertThat(rows.turns("aa"))
              .isEqualTo(Stream.concat(many.stream(), Stream.of(turn("last"))).toList());
        });
    change(
        rows -> {
          rows.removeTrace("aa", "01");
          IntStream.range(0, many.size())
              .forEach(i -> rows.removeTurn("aa", new TurnKey(0, "01", i)));
        },
        rows -> {
          assertThat(rows.trace("aa", "01")).isEmpty();
          assertThat(rows.turns("aa")).containsExactly(turn("last"));
          assertThat(rows.turns("bb")).containsExactly(turn("other"));
        });
  }

  @Test
  void turnsAreReadFromAKeyInBothDirections() {
    List<TurnKey> keys =
        List.of(
            new TurnKey(1, "09", 0),
            new TurnKey(2, "01", 0),
            new TurnKey(2, "01", 1),
            new TurnKey(2, "02", 0),
            new TurnKey(3, "01", 2));
    change(
        rows ->
            keys.forEach(
                key ->
                    rows.addTurn(
                        "aa",
                        key,
                        TurnRows.stored(new KeyedTurn(key, turn("at " + key), TurnClues.NONE)))),
        rows -> {
          assertThat(rows.turnsFrom("aa", keys.get(2), 2))
              .map(KeyedTurn::key)
              .isEqualTo(keys.subList(2, 4));
          assertThat(rows.turnsFrom("aa", TurnKey.FIRST, Integer.MAX_VALUE))
              .map(KeyedTurn::key)
              .isEqualTo(keys);
          assertThat(rows.turnsBefore("aa", keys.get(2), 9))
              .map(KeyedTurn::key)
              .containsExactly(keys.get(1), keys.get(0));
          assertThat(rows.turnsBefore("bb", TurnKey.END, 9)).isEmpty();
          assertThat(rows.turnKeys("aa")).isEqualTo(keys);
          assertThat(rows.turnKeys("bb")).isEmpty();
        });
  }

  @Test
  void changesOfOneUpdateKeepTheirOrder() {
    change(
        rows -> {
          add(rows, "aa", trace("01"), List.of(turn("one")));
          rows.removeTrace("aa", "01");
          rows.removeTurn("aa", new TurnKey(0, "01", 0));
          add(rows, "aa", trace("01"), List.of(turn("three")));
          rows.saveDocument("aa", ChatDocument.MESSAGES, bytes("[1]"));
          rows.saveDocument("aa", ChatDocument.MESSAGES, bytes("[2]"));
          rows.saveDocument("aa", ChatDocument.METADATA, bytes("{}"));
        },
        rows -> {
          assertThat(rows.turns("aa")).containsExactly(turn("three"));
          assertThat(rows.document("aa", ChatDocument.MESSAGES)).contains(bytes("[2]"));
          assertThat(rows.document("aa", ChatDocument.METADATA)).contains(bytes("{}"));
        });
  }

  @Test
  void removingContentKeepsTheHeadAndOtherConversations() {
    change(
        rows -> {
          fill(rows, "aa");
          fill(rows, "bb");
          rows.removeContent("aa");
        },
        rows -> {
          assertThat(rows.header("aa")).isPresent();
          assertThat(rows.traces("aa")).isEmpty();
          assertThat(rows.turns("aa")).isEmpty();
          assertThat(rows.document("aa", ChatDocument.MESSAGES)).isEmpty();
          assertThat(rows.testChats(WORKSPACE, "test")).containsExactly("bb");
          assertThat(rows.chatsWithTerm(7, 9)).containsExactly("bb");
          assertThat(rows.turns("bb")).hasSize(1);
          assertThat(rows.document("bb", ChatDocument.MESSAGES)).isPresent();
        });
  }

  @Test
  void termsFindTheirChatsUntilTheirPassagesGo() {
    change(
        rows -> {
          rows.addPassage("aa", "01", new int[] {0x800000, 0xffffff, 0});
          rows.addPassage("aa", "02", new int[] {0, 5});
          rows.addPassage("bb", "01", new int[] {0, 0x7fffff});
          rows.addPassage("cc", "01", new int[] {});
        },
        rows -> {
          assertThat(rows.chatsWithTerm(0, 9)).containsExactlyInAnyOrder("aa", "aa", "bb");
          assertThat(rows.chatsWithTerm(0, 2)).hasSize(2);
          assertThat(rows.chatsWithTerm(0x800000, 9)).containsExactly("aa");
          assertThat(rows.chatsWithTermAmong(0, List.of("bb", "cc"))).containsExactly("bb");
          assertThat(rows.chatsWithTermAmong(0, List.of())).isEmpty();
          assertThat(rows.passagesWithTerm("aa", 5)).containsExactly("02");
        });
    change(
        rows -> {
          rows.removePassage("aa", "01");
          rows.removeContent("bb");
          rows.removeContent("cc");
          rows.addPassage("dd", "01", new int[] {8});
          rows.removePassage("dd", "01");
          rows.addPassage("dd", "01", new int[] {9});
        },
        rows -> {
          assertThat(rows.chatsWithTerm(0, 9)).containsExactly("aa");
          assertThat(rows.chatsWithTerm(9, 9)).containsExactly("dd");
          assertThat(List.of(0xffffff, 8, 0x7fffff))
              .allSatisfy(term -> assertThat(rows.chatsWithTerm(term, 9)).isEmpty());
          assertThat(rows.chatsWithTermAmong(0xffffff, List.of("aa"))).isEmpty();
        });
  }

  @Test
  void headsAreFoundByTheirIds() {
    change(
        rows -> List.of("aa", "bb", "cc").forEach(id -> rows.saveHeader(header(id, 1, 0), null)),
        rows -> {
          assertThat(rows.headersOf(List.of("cc", "aa", "none")))
              .extracting(ChatHeader::id)
              .containsExactlyInAnyOrder("aa", "cc");
          assertThat(rows.headersOf(List.of())).isEmpty();
        });
  }

  @Test
  void totalsAddUpByWorkspace() {
    otherWriter().update(rows -> rows.addToTotals(WORKSPACE, new WorkspaceTotals(2, 3, 1L << 40)));
    change(
        rows -> {
          rows.addToTotals(WORKSPACE, new WorkspaceTotals(-1, 1, 1));
          rows.addToTotals("other", new WorkspaceTotals(7, 7, 7));
        },
        rows ->
            assertThat(rows.totals(WORKSPACE))
                .isEqualTo(new WorkspaceTotals(1, 4, (1L << 40) + 1)));
  }

  @Test
  void testsArePagedByTheirUtf8Bytes() {
    List<String> ids = List.of("$gt", "Z", "a", "a\0b", "a.b", "\uff5e", "\ud83d\ude00");
    change(
        rows -> {
          ids.forEach(id -> rows.addTestChat(WORKSPACE, id, "b", START));
          rows.addTestChat(WORKSPACE, "a", "a", START.plusSeconds(1));
          rows.addTestChat(WORKSPACE, "a", "c", START.minusSeconds(1));
          rows.addTestChat("other", "a", "d", START);
        },
        rows -> {
          assertThat(rows.tests(WORKSPACE, "", 99)).extracting(TestRow::id).isEqualTo(ids);
          assertThat(rows.tests(WORKSPACE, "Z", 1))
              .containsExactly(new TestRow("a", 3, START.minusSeconds(1)));
          assertThat(rows.tests(WORKSPACE, "a\0b", 2))
              .extracting(TestRow::id)
              .isEqualTo(ids.subList(4, 6));
          assertThat(rows.testChats(WORKSPACE, "a")).containsExactly("a", "b", "c");
        });
    change(
        rows -> rows.removeTestChat(WORKSPACE, "a", "b"),
        rows -> {
          assertThat(rows.testChats(WORKSPACE, "a")).containsExactly("a", "c");
          assertThat(rows.testChats(WORKSPACE, "a\0b")).containsExactly("b");
        });
  }

  @Test
  void aConversationIsSetAsideOnce() {
    model()
        .update(
            rows -> List.of("aa", "bb").forEach(id -> rows.saveSetAside(setAside(id, "first"))));
    change(
        rows -> {
          rows.saveSetAside(setAside("aa", "second"));
          rows.removeSetAside("bb");
          rows.removeSetAside("never");
        },
        rows -> assertThat(rows.setAside()).containsExactly(setAside("aa", "second")));
  }

  @Test
  void progressIsTheLeastOfItsSharesAndNeverGoesBack() {
    change(
        rows -> {
          rows.saveProgress(Partitions.ofNode(0, 2), new LogProgress(1L << 40, "event"));
          rows.saveProgress(Partitions.ALL, new LogProgress(5, "event"));
        },
        rows -> {
          assertThat(rows.progress(Partitions.ofNode(0, 2))).isEqualTo(1L << 40);
          assertThat(rows.progress(Partitions.ALL)).isEqualTo(5);
          assertThat(rows.furthest()).isEqualTo(new LogProgress(1L << 40, "event"));
        });
  }

  @Test
  void aWorkspaceFindsItsNextBlockOfTheLog() {
    change(
        rows -> {
          rows.addBlock(new LogBlock("quiet", 1));
          rows.addBlock(new LogBlock("quiet", 1));
          rows.addBlock(new LogBlock("quiet", 900));
          rows.addBlock(new LogBlock("busy", 2));
        },
        rows -> {
          assertThat(rows.blockFrom(new LogBlock("quiet", 1))).contains(new LogBlock("quiet", 1));
          assertThat(rows.blockFrom(new LogBlock("quiet", 2))).contains(new LogBlock("quiet", 900));
          assertThat(rows.blockFrom(new LogBlock("busy", 3))).isEmpty();
        });
  }

  @Test
  void aFailedUpdateLeavesNothing() {
    var failure = new IllegalStateException();
    Consumer<ReadModel.RowEditor> failing =
        rows -> {
          fill(rows, "aa");
          assertThat(rows.header("aa")).isPresent();
          assertThat(rows.turns("aa")).hasSize(1);
          throw failure;
        };
    assertThatThrownBy(() -> model().update(failing)).isSameAs(failure);
    look(this::assertEmpty);
  }

  @Test
  void addingATraceTwiceIsAFaultAndNoOutage() {
    model().update(rows -> add(rows, "aa", trace("01"), List.of()));
    assertThat(
            Failures.attempt(() -> model().update(rows -> add(rows, "aa", trace("01"), List.of()))))
        .isPresent();
  }

  @Test
  void aReadKeepsItsSnapshot() {
    look(
        rows -> {
          assertThat(rows.header("aa")).isEmpty();
          CompletableFuture.runAsync(() -> otherWriter().update(editor -> fill(editor, "aa")))
              .join();
          assertEmpty(rows);
        });
    look(rows -> assertThat(rows.header("aa")).isPresent());
  }

  @Test
  void awkwardJsonSurvives() {
    byte[] json =
        bytes(
            "{\"a.b\":{\"$set\":\"\\u0000\\ud83d\"},\"\\u0000\":123456789012345678901234567890,\"\":1.10,\"_id\":[]}");
    Turn turn = turn(new Part.ToolCall("$id", "a.b", Json.OWN.readTree(json)));
    change(
        rows -> {
          rows.saveDocument("aa", ChatDocument.METADATA, json);
          add(rows, "aa", trace("01"), List.of(turn));
        },
        rows -> {
          assertThat(rows.document("aa", ChatDocument.METADATA)).contains(json);
          assertThat(rows.turns("aa")).containsExactly(turn);
        });
  }

  @Test
  void rowsOfTwentyMegabytesSurvive() {
    String noise = noise(20 << 20);
    List<Turn> turns = List.of(turn("before"), turn(noise), turn("after"));
    var trace =
        new TraceRow(
            "01",
            List.of(),
            false,
            false,
            1,
            TraceRoot.MISSING,
            Map.of(Label.INTENT, noise),
            null,
            List.of());
    byte[] json = bytes('"' + noise + '"');
    model().update(rows -> add(rows, "aa", trace, turns));
    model().update(rows -> rows.saveDocument("aa", ChatDocument.MESSAGES, json));
    // Compared plainly, so that a failure does not print them.
    look(
        rows -> {
          assertThat(rows.turns("aa").equals(turns)).isTrue();
          assertThat(rows.turnKeys("aa")).hasSameSizeAs(turns);
          assertThat(rows.turnsBefore("aa", TurnKey.END, 2).get(1).turn().equals(turns.get(1)))
              .isTrue();
          assertThat(rows.slice("aa", ChatDocument.MESSAGES, 65_000, 140_000))
              .isEqualTo(Arrays.copyOfRange(json, 65_000, 140_000));
          assertThat(rows.traces("aa").equals(List.of(trace))).isTrue();
          assertThat(Arrays.equals(rows.document("aa", ChatDocument.MESSAGES).orElseThrow(), json))
              .isTrue();
        });
    change(
        rows -> rows.saveDocument("aa", ChatDocument.MESSAGES, bytes("[]")),
        rows -> assertThat(rows.document("aa", ChatDocument.MESSAGES)).contains(bytes("[]")));
  }

  @Test
  void concurrentUpdatesOfOneConversationAllCount() {
    ExecutorService threads = Executors.newFixedThreadPool(4);
    try {
      IntStream.range(0, 40)
          .mapToObj(n -> n % 2 == 0 ? model() : otherWriter())
          .map(
              writer ->
                  CompletableFuture.runAsync(
                      () -> writer.update(ReadModelContract::addNextTurn), threads))
          .toList()
          .forEach(CompletableFuture::join);
    } finally {
      threads.shutdownNow();
    }
    look(
        rows -> {
          assertThat(rows.header("aa").orElseThrow().version()).isEqualTo(40);
          assertThat(rows.turns("aa")).hasSize(40);
          assertThat(rows.totals(WORKSPACE).turns()).isEqualTo(40);
        });
  }

  /** Writes a row of every kind. */
  static void fill(ReadModel.RowEditor rows, String id) {
    rows.saveHeader(header(id, 1, 0, "any"), null);
    add(rows, id, trace("01"), List.of(turn("hello")));
    rows.saveDocument(id, ChatDocument.MESSAGES, bytes("[]"));
    rows.addPassage(id, "01", new int[] {7});
    rows.addToTotals(WORKSPACE, new WorkspaceTotals(1, 1, 1));
    rows.addTestChat(WORKSPACE, "test", id, START);
    rows.saveSetAside(setAside(id, "cause"));
    rows.saveProgress(Partitions.ALL, new LogProgress(1, "event"));
  }

  private static void addNextTurn(ReadModel.RowEditor rows) {
    ChatHeader before = rows.header("aa").orElse(null);
    long version = before == null ? 1 : before.version() + 1;
    add(rows, "aa", trace("%02x".formatted(version)), List.of(turn("hello")));
    rows.saveHeader(header("aa", version, version, "any"), before);
    rows.addToTotals(WORKSPACE, new WorkspaceTotals(0, 1, 0));
  }

  private void assertEmpty(ReadModel.Rows rows) {
    assertThat(rows.header("aa")).isEmpty();
    assertThat(rows.headers(all("any"))).isEmpty();
    assertThat(rows.trace("aa", "01")).isEmpty();
    assertThat(rows.traces("aa")).isEmpty();
    assertThat(rows.turns("aa")).isEmpty();
    assertThat(rows.document("aa", ChatDocument.MESSAGES)).isEmpty();
    assertThat(rows.totals(WORKSPACE)).isEqualTo(WorkspaceTotals.ZERO);
    assertThat(rows.tests(WORKSPACE, "", 9)).isEmpty();
    assertThat(rows.testChats(WORKSPACE, "test")).isEmpty();
    assertThat(rows.chatsWithTerm(7, 9)).isEmpty();
    assertThat(rows.setAside()).isEmpty();
    assertThat(rows.progress(Partitions.ALL)).isZero();
  }

  /** Checks changes both within their update and after it. */
  private void change(Consumer<ReadModel.RowEditor> changes, Consumer<ReadModel.Rows> check) {
    model().update(changes.andThen(check));
    look(check);
  }

  private void look(Consumer<ReadModel.Rows> check) {
    model()
        .read(
            rows -> {
              check.accept(rows);
              return true;
            });
  }

  private static byte[] bytes(String json) {
    return json.getBytes(UTF_8);
  }

  private static void add(
      ReadModel.RowEditor rows, String conversation, TraceRow trace, List<Turn> turns) {
    rows.addTrace(conversation, trace);
    for (int i = 0; i < turns.size(); i++) {
      TurnKey key = new TurnKey(0, trace.traceId(), i);
      rows.addTurn(
          conversation, key, TurnRows.stored(new KeyedTurn(key, turns.get(i), TurnClues.NONE)));
    }
  }
}
