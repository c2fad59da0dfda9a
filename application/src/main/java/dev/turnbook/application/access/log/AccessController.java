package dev.turnbook.application.access.log;

import dev.turnbook.query.paging.Page;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.query.paging.Paging;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import java.time.Instant;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
record AccessController(AccessLog accessLog, AccessTable table, ValueHashes hashes) {
  private static final Pattern CURSOR = Pattern.compile("(\\d{1,18}) (\\d{1,18})");

  @GetMapping("/audit/access")
  @Needs(Scope.ADMIN)
  Page<AccessEntry> list(Caller caller, RawParameters raw) {
    Paging paging = new Paging("access", PageRequest.parse(raw));
    AccessTable.Filter filter = filter(caller.workspace(), AccessQuery.parse(raw), paging);
    accessLog.flush();
    return paging.page(
        table.find(filter, paging.rowsToFetch()),
        row -> row.entry().at().toEpochMilli() + " " + row.id(),
        AccessTable.Row::entry,
        () -> false);
  }

  private AccessTable.Filter filter(String workspace, AccessQuery query, Paging paging) {
    long beforeMillis = query.to().map(AccessController::millis).orElse(Long.MAX_VALUE);
    long beforeId = 0;
    MatchResult cursor = paging.after(CURSOR).orElse(null);
    if (cursor != null && Long.parseLong(cursor.group(1)) < beforeMillis) {
      beforeMillis = Long.parseLong(cursor.group(1));
      beforeId = Long.parseLong(cursor.group(2));
    }
    return new AccessTable.Filter(
        workspace,
        query.from().map(AccessController::millis).orElse(Long.MIN_VALUE),
        beforeMillis,
        beforeId,
        query.actor(),
        query.conversationId(),
        query.value().map(value -> hashes.of(workspace, value)));
  }

  /** Rounded up, since entries have whole milliseconds. */
  private static long millis(Instant time) {
    return time.plusNanos(999_999).toEpochMilli();
  }
}
