package dev.turnbook.webapp.unlisted;

import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.application.inspect.Diagnosis;
import dev.turnbook.command.ingest.merge.HeldSpans;
import dev.turnbook.query.conversation.WordlessChats;
import dev.turnbook.query.conversation.testtrace.TestQueries;
import dev.turnbook.query.conversation.trace.TraceQueries;
import dev.turnbook.query.figures.facts.GroupKeys;
import dev.turnbook.query.paging.Page;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.query.paging.Paging;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.query.readmodel.TestRow;
import dev.turnbook.reader.naming.ChatNames;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.shared.identity.Disclosure;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.webapp.overview.OverviewPage;
import dev.turnbook.webapp.page.Formats;
import dev.turnbook.webapp.page.Html;
import dev.turnbook.webapp.page.PageQuery;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Lists the traces that made no conversation, by their reason. */
@RestController
public record UnlistedPage(
    HeldSpans held, WordlessChats wordless, TestQueries tests, TraceQueries traces) {
  public static final String PATH = OverviewPage.PATH + "/unlisted";
  private static final int PER_KIND = 10;

  /** A kind is absent where the page shows only another. */
  public record Model(
      SignedInSession visit,
      @Nullable Page<Unlisted> held,
      @Nullable Page<Unlisted> wordless,
      @Nullable Page<TestRow> tests) {}

  /**
   * A trace or a chat, with what it lacks and what to set so that the next one makes a
   * conversation.
   */
  public record Unlisted(
      String title,
      String detail,
      Instant at,
      @Nullable String traceId,
      List<Diagnosis.Finding> findings) {}

  @GetMapping(PATH)
  @Needs(Scope.READ)
  ResponseEntity<byte[]> list(SignedInSession visit, Disclosure disclosure, RawParameters raw) {
    PageQuery query = PageQuery.of(raw);
    PageRequest request = PageRequest.parse(query.filled(), PER_KIND);
    String workspace = visit.workspace();
    return Html.page(
        "unlisted/page",
        switch (query.get("kind")) {
          case "" ->
              new Model(
                  visit,
                  held(workspace, request),
                  wordless(workspace, request, disclosure),
                  tests(workspace, request, disclosure));
          case "held" -> new Model(visit, held(workspace, request), null, null);
          case "wordless" -> new Model(visit, null, wordless(workspace, request, disclosure), null);
          case "tests" -> new Model(visit, null, null, tests(workspace, request, disclosure));
          default ->
              throw RawParameters.refusal("kind", "held, wordless or tests", query.get("kind"));
        });
  }

  private Page<Unlisted> held(String workspace, PageRequest request) {
    Paging paging = new Paging("held", request);
    long before =
        PageQuery.NONE.with("cursor", paging.after().orElse(null)).number("cursor", Long.MAX_VALUE);
    return paging.page(
        held.newest(workspace, before, paging.rowsToFetch()),
        trace -> Long.toString(trace.position()),
        trace -> describe(trace, traces.find(workspace, trace.traceId())),
        () -> false);
  }

  private static Unlisted describe(HeldSpans.Held trace, List<ReceivedSpan> spans) {
    if (spans.isEmpty()) {
      return new Unlisted(
          "Log events without their spans",
          "No span yet",
          trace.since(),
          null,
          List.of(Diagnosis.LOGS_ALONE));
    }
    ReceivedSpan first =
        Collections.min(
            spans,
            Comparator.<ReceivedSpan, Boolean>comparing(span -> span.parentId() != null)
                .thenComparing(ReceivedSpan.BY_START));
    return new Unlisted(
        GroupKeys.shortened(first.name()),
        Formats.count(spans.size(), "span"),
        trace.since(),
        trace.traceId(),
        Diagnosis.ofNameless(List.of(spans)));
  }

  private Page<Unlisted> wordless(String workspace, PageRequest request, Disclosure disclosure) {
    Page<WordlessChats.Wordless> page = wordless.list(workspace, request);
    page.disclose(disclosure);
    return new Page<>(
        page.items().stream()
            .map(
                chat ->
                    new Unlisted(
                        chat.externalId(),
                        Formats.count(chat.turns(), "turn"),
                        chat.startedAt(),
                        chat.traceId(),
                        diagnose(workspace, chat)))
            .toList(),
        page.nextCursor());
  }

  private List<Diagnosis.Finding> diagnose(String workspace, WordlessChats.Wordless chat) {
    List<ReceivedSpan> trace = traces.find(workspace, chat.traceId());
    return trace.isEmpty()
        ? List.of()
        : Diagnosis.ofChat(List.of(ChatNames.split(trace).getOrDefault(chat.externalId(), trace)));
  }

  private Page<TestRow> tests(String workspace, PageRequest request, Disclosure disclosure) {
    Page<TestRow> page = tests.list(workspace, request);
    page.disclose(disclosure);
    return page;
  }
}
