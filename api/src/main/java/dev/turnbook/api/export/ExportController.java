package dev.turnbook.api.export;

import dev.turnbook.query.conversation.ConversationFilter;
import dev.turnbook.query.conversation.ConversationScan;
import dev.turnbook.query.conversation.ConversationView;
import dev.turnbook.query.export.ExportFormat;
import dev.turnbook.query.export.ExportTable;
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
import java.time.Instant;
import java.util.Iterator;
import org.apache.coyote.CloseNowException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
record ExportController(ConversationScan scan) {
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
    Instant asOf = raw.time("asOf").orElse(null);
    ConversationFilter filter = ConversationFilter.parse(raw);
    Iterator<ConversationView> found =
        asOf == null
            ? scan.current(caller.workspace(), filter)
            : scan.asOf(caller.workspace(), filter, asOf);
    response.setContentType(format.mediaType());
    response.setHeader(
        "Content-Disposition",
        "attachment; filename=\"%s.%s\"".formatted(table.label(), format.label()));
    try {
      table.write(
          found,
          view -> disclosure.conversation(view.summary().id()),
          format,
          response.getOutputStream());
    } catch (RuntimeException | VirtualMachineError | LinkageError failure) {
      if (!response.isCommitted()) {
        response.resetBuffer();
        response.setContentType(null);
        response.setHeader("Content-Disposition", null);
        throw failure;
      }
      log.error("An export was cut off: {}", Failures.describe(failure));
      throw new CloseNowException();
    }
  }
}
