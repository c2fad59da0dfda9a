package dev.turnbook.api.export;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import dev.turnbook.application.sync.FeedReader;
import dev.turnbook.quality.issues.IssueTable;
import dev.turnbook.query.conversation.ConversationScan;
import dev.turnbook.query.conversation.ScannedConversation;
import dev.turnbook.query.export.ChangedSince;
import dev.turnbook.query.export.ConversationTables;
import dev.turnbook.query.export.ExportFormat;
import dev.turnbook.query.export.ExportTable;
import dev.turnbook.query.export.Table;
import dev.turnbook.query.history.feed.Change;
import dev.turnbook.query.paging.Page;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.Failures;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Disclosure;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Iterator;
import java.util.function.Function;
import org.apache.coyote.CloseNowException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
record ExportController(
    ConversationScan scan, ConversationTables tables, FeedReader feed, IssueTable issues) {
  private static final Logger log = LoggerFactory.getLogger(ExportController.class);

  @GetMapping("/export")
  @Needs(Scope.READ)
  void export(
      Caller caller,
      RawParameters raw,
      Disclosure disclosure,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    ExportTable table = ExportTable.parse(raw.text("table").orElse(null));
    ExportFormat format = raw.text("format").map(ExportFormat::parse).orElse(ExportFormat.NDJSON);
    if (request.getProtocol().equals("HTTP/1.0")) {
      throw Refusal.invalid(
          "An export needs HTTP/1.1, also from a proxy: in HTTP/1.0 one that is cut off looks whole");
    }
    String workspace = caller.workspace();
    if (table == ExportTable.ISSUES) {
      send(table, issues.of(workspace, raw, disclosure), format, response);
      return;
    }
    ExportRequest asked = ExportRequest.parse(table, raw);
    Page<Change> changes =
        asked.changedSince() == null ? null : feed.since(workspace, asked.changedSince());
    Table<?> content =
        table == ExportTable.CHANGES
            ? Table.ofChanges(
                disclosed(requireNonNull(changes).items().iterator(), Change::id, disclosure))
            : tables.of(
                table,
                disclosed(
                    conversations(workspace, asked, changes),
                    chat -> chat.summary().id(),
                    disclosure));
    if (changes != null) {
      response.setHeader(ChangedSince.NEXT_CURSOR_HEADER, changes.nextCursor());
    }
    send(table, content, format, response);
  }

  private static void send(
      ExportTable table, Table<?> content, ExportFormat format, HttpServletResponse response)
      throws IOException {
    response.setContentType(format.mediaType());
    response.setHeader(
        "Content-Disposition",
        "attachment; filename=\"%s.%s\"".formatted(table.label(), format.label()));
    try {
      content.write(format, response.getOutputStream());
    } catch (RuntimeException | VirtualMachineError | LinkageError failure) {
      if (!response.isCommitted()) {
        response.resetBuffer();
        response.setContentType(null);
        response.setHeader("Content-Disposition", null);
        response.setHeader(ChangedSince.NEXT_CURSOR_HEADER, null);
        throw failure;
      }
      log.error("An export was cut off: {}", Failures.describe(failure));
      throw new CloseNowException();
    }
  }

  private Iterator<ScannedConversation> conversations(
      String workspace, ExportRequest asked, @Nullable Page<Change> changes) {
    if (changes != null) {
      return scan.among(
          workspace, asked.filter(), changes.items().stream().map(Change::id).distinct().toList());
    }
    return asked.asOf() == null
        ? scan.current(workspace, asked.filter())
        : scan.asOf(workspace, asked.filter(), asked.asOf());
  }

  /** Notes each item's conversation for the access log, as the item is reached. */
  private static <T> Iterator<T> disclosed(
      Iterator<T> items, Function<T, String> conversationOf, Disclosure disclosure) {
    return Iterators.transform(
        items,
        item -> {
          disclosure.conversation(conversationOf.apply(item));
          return item;
        });
  }
}
