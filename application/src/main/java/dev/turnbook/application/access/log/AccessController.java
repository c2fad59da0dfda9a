package dev.turnbook.application.access.log;

import dev.turnbook.query.paging.Page;
import dev.turnbook.query.paging.Paging;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.shared.json.Times;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
record AccessController(AccessLog log, AccessTable table, ValueHashes hashes) {
  private static final Pattern CURSOR = Pattern.compile("(\\d{1,18}) (\\d{1,18})");

  @GetMapping("/audit/access")
  @Needs(Scope.ADMIN)
  Page<AccessEntry> list(Caller caller, @RequestParam Map<String, String> query) {
    Paging paging = new Paging("access", query);
    AccessTable.Filter filter = filter(caller.workspace(), query, paging);
    log.flush();
    return paging.page(
        table.find(filter, paging.rowsToFetch()),
        row -> row.entry().at().toEpochMilli() + " " + row.id(),
        AccessTable.Row::entry,
        () -> false);
  }

  private AccessTable.Filter filter(String workspace, Map<String, String> query, Paging paging) {
    long beforeMillis = millis(query, "to").orElse(Long.MAX_VALUE);
    long beforeId = 0;
    if (paging.after().isPresent()) {
      Matcher cursor = CURSOR.matcher(paging.after().get());
      if (!cursor.matches()) {
        throw Paging.badCursor();
      }
      if (Long.parseLong(cursor.group(1)) < beforeMillis) {
        beforeMillis = Long.parseLong(cursor.group(1));
        beforeId = Long.parseLong(cursor.group(2));
      }
    }
    return new AccessTable.Filter(
        workspace,
        millis(query, "from").orElse(Long.MIN_VALUE),
        beforeMillis,
        beforeId,
        checked(query, "actor", "\\P{Cc}+", "the name of a key"),
        checked(
            query,
            "conversationId",
            "[0-9a-f]{32}",
            "a conversation's id, which has 32 hex digits"),
        Optional.ofNullable(query.get("value")).map(value -> hashes.of(workspace, value)));
  }

  private static Optional<String> checked(
      Map<String, String> query, String name, String form, String expected) {
    String value = query.get(name);
    if (value != null && !value.matches(form)) {
      throw Refusal.invalid(
          "%s must be %s, not %s".formatted(name, expected, Refusal.quote(value)));
    }
    return Optional.ofNullable(value);
  }

  /** Rounded up, since entries have whole milliseconds. */
  private static Optional<Long> millis(Map<String, String> query, String name) {
    return Optional.ofNullable(query.get(name))
        .map(text -> Times.parseQuery(name, text).plusNanos(999_999).toEpochMilli());
  }
}
