package dev.turnbook.webapp.unlisted;

import dev.turnbook.application.inspect.Diagnosis;
import dev.turnbook.command.ingest.merge.HeldSpans;
import dev.turnbook.quality.runs.ResultFinder;
import dev.turnbook.query.conversation.WordlessChats;
import dev.turnbook.query.conversation.testtrace.TestQueries;
import dev.turnbook.query.conversation.trace.TraceQueries;
import dev.turnbook.query.figures.facts.GroupKeys;
import dev.turnbook.query.paging.Page;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.query.paging.Paging;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.query.readmodel.TestRow;
import dev.turnbook.query.readmodel.TraceRow;
import dev.turnbook.reader.naming.ChatNames;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.webapp.chat.SpanPage;
import dev.turnbook.webapp.page.Formats;
import dev.turnbook.webapp.runs.RunLinks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Lists the traces that made no conversation, and describes each from its spans. */
@Component
record UnlistedTraces(
    HeldSpans held,
    WordlessChats wordless,
    TestQueries tests,
    ResultFinder results,
    TraceQueries traces,
    ReadModel readModel) {
  /** A test may have any number of chats, and is described by this many. */
  private static final int CHATS_OF_A_TEST = 20;

  /** The stored rows of some chats. */
  private record Chats(List<ChatHeader> headers, List<TraceRow> traces) {
    long spans() {
      return headers.stream().mapToLong(header -> header.sums().spans()).sum();
    }

    List<String> chatIds() {
      return headers.stream()
          .flatMap(header -> Stream.ofNullable(header.externalId()))
          .sorted()
          .toList();
    }

    List<String> ids() {
      return Stream.concat(chatIds().stream(), traces.stream().map(TraceRow::traceId)).toList();
    }
  }

  /** An item's spans are read only when its supplier is called. */
  Page<Supplier<Unlisted>> list(UnlistedKind kind, String workspace, PageRequest request) {
    return switch (kind) {
      case HELD -> lazily(heldPage(workspace, request), trace -> ofHeld(workspace, trace));
      case WORDLESS -> lazily(wordless.list(workspace, request), chat -> ofChat(workspace, chat));
      case TESTS -> lazily(tests.list(workspace, request), test -> ofTest(workspace, test));
    };
  }

  /** Whether the text is the id of any stored trace, listed or not. */
  boolean isTraceId(String workspace, String text) {
    return text.matches("[0-9a-f]{32}") && !traces.find(workspace, text).isEmpty();
  }

  private static <T> Page<Supplier<Unlisted>> lazily(Page<T> page, Function<T, Unlisted> describe) {
    return new Page<>(
        page.items().stream().<Supplier<Unlisted>>map(item -> () -> describe.apply(item)).toList(),
        page.nextCursor());
  }

  private Page<HeldSpans.Held> heldPage(String workspace, PageRequest request) {
    Paging paging = new Paging("held", request);
    long before =
        paging
            .after(Pattern.compile("\\d{1,18}"))
            .map(position -> Long.parseLong(position.group()))
            .orElse(Long.MAX_VALUE);
    return paging.page(
        held.newest(workspace, before, paging.rowsToFetch()),
        trace -> Long.toString(trace.position()));
  }

  private Unlisted ofHeld(String workspace, HeldSpans.Held trace) {
    List<ReceivedSpan> spans = traces.find(workspace, trace.traceId());
    Optional<ReceivedSpan> outermost =
        spans.stream()
            .min(
                Comparator.<ReceivedSpan, Boolean>comparing(span -> span.parentId() != null)
                    .thenComparing(ReceivedSpan.BY_START));
    return new Unlisted(
        outermost
            .map(span -> GroupKeys.shortened(span.name()))
            .orElse("Log events without their spans"),
        List.of(Formats.count(spans.size(), "span"), "Trace " + trace.traceId()),
        trace.since(),
        spans.isEmpty() ? null : rawTrace(trace.traceId()),
        spans.isEmpty() ? List.of(Diagnosis.LOGS_ALONE) : Diagnosis.ofNameless(List.of(spans)),
        TraceSample.of(spans, List.of(trace.traceId())),
        disclosure -> {});
  }

  private Unlisted ofChat(String workspace, WordlessChats.Wordless chat) {
    Chats rows = read(List.of(chat.id()));
    List<ReceivedSpan> trace = traces.find(workspace, chat.traceId());
    List<ReceivedSpan> share =
        trace.isEmpty() ? trace : ChatNames.split(trace).getOrDefault(chat.externalId(), trace);
    return new Unlisted(
        chat.externalId(),
        List.of(Formats.count(chat.turns(), "turn"), Formats.count(rows.spans(), "span")),
        chat.startedAt(),
        rawTrace(chat.traceId()),
        share.isEmpty() ? List.of() : Diagnosis.ofChat(List.of(share)),
        TraceSample.of(share, rows.ids()),
        chat);
  }

  private Unlisted ofTest(String workspace, TestRow test) {
    List<String> all = readModel.read(rows -> rows.testChats(workspace, test.id()));
    Chats rows = read(all.stream().limit(CHATS_OF_A_TEST).toList());
    List<String> facts = new ArrayList<>();
    int unread = Math.max(0, all.size() - CHATS_OF_A_TEST);
    facts.add((unread > 0 ? "At least " : "") + Formats.count(rows.spans(), "span"));
    long named = (long) rows.chatIds().size() + unread;
    if (named > 0) {
      facts.add((named == 1 ? "Chat " : "Chats ") + TraceSample.firstFew(rows.chatIds(), named));
    }
    List<ReceivedSpan> spans =
        rows.traces.stream()
            .findFirst()
            .map(trace -> traces.find(workspace, trace.traceId()))
            .orElse(List.of());
    boolean isResult = results.isResult(workspace, test.id());
    return new Unlisted(
        test.id(),
        facts,
        test.markedAt(),
        isResult
            ? new Unlisted.Link("Result", RunLinks.result(test.id()))
            : new Unlisted.Link("Turns", TestPage.link(test.id())),
        List.of(),
        TraceSample.of(spans, rows.ids()),
        test);
  }

  private static Unlisted.Link rawTrace(String traceId) {
    return new Unlisted.Link("Raw trace", SpanPage.link(List.of(traceId), null));
  }

  private Chats read(List<String> ids) {
    return readModel.read(
        rows ->
            new Chats(
                ids.stream().flatMap(id -> rows.header(id).stream()).toList(),
                ids.stream().flatMap(id -> rows.traces(id).stream()).toList()));
  }
}
