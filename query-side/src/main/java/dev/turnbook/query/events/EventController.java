package dev.turnbook.query.events;

import dev.turnbook.query.log.EventLog;
import dev.turnbook.query.model.Progress;
import dev.turnbook.query.paging.Paging;
import dev.turnbook.shared.event.ConversationEvent;
import dev.turnbook.shared.failure.Outage;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.shared.payload.ContentReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.axonframework.eventhandling.TrackingToken;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class EventController {
  private static final long MAX_PAGE_CHARS = 8L << 20;

  /** The log is shared by all workspaces, so a page may end before it finds anything. */
  private static final int MAX_SCANNED = 10_000;

  private static final int MAX_WAIT_SECONDS = 30;
  private static final Pattern CURSOR = Pattern.compile("(\\d{1,18}) (.*)");

  private final EventLog log;
  private final ContentReader content;

  /**
   * @param more whether the log goes on after this page
   */
  record EventPage(List<RawEvent> items, String nextCursor, boolean more) {}

  EventController(EventLog log, ContentReader content) {
    this.log = log;
    this.content = content;
  }

  @GetMapping("/events")
  @Needs(value = Scope.READ, readModel = false)
  EventPage list(Caller caller, @RequestParam Map<String, String> query)
      throws InterruptedException {
    Paging paging = new Paging("events", query);
    Progress reached = paging.after().map(this::place).orElse(Progress.NONE);
    long head = log.head();
    long end = Math.min(head, reached.position() + MAX_SCANNED);
    TrackingToken start = reached.position() == 0 ? null : EventLog.tokenAt(reached.position());
    List<RawEvent> items = new ArrayList<>();
    long chars = 0;
    try (var events = EventLog.reading(() -> log.store().openStream(start))) {
      while (reached.position() < end && items.size() < paging.limit() && chars < MAX_PAGE_CHARS) {
        if (!events.hasNextAvailable(MAX_WAIT_SECONDS, TimeUnit.SECONDS)) {
          throw new Outage("The event log gave nothing after position " + reached.position());
        }
        var message = events.nextAvailable();
        reached =
            new Progress(EventLog.positionOf(message.trackingToken()), message.getIdentifier());
        ConversationEvent event = (ConversationEvent) message.getPayload();
        if (event.stamp().workspace().equals(caller.workspace())) {
          RawEvent item = RawEvent.of(reached.position(), event, content);
          items.add(item);
          chars += item.contentChars();
        }
      }
    }
    return new EventPage(
        items,
        paging.cursor(reached.position() + " " + reached.eventId()),
        reached.position() < head);
  }

  private Progress place(String cursor) {
    Matcher parts = CURSOR.matcher(cursor);
    if (!parts.matches()) {
      throw Paging.badCursor();
    }
    Progress place = new Progress(Long.parseLong(parts.group(1)), parts.group(2));
    if (!log.has(place)) {
      throw Refusal.invalid(
          "cursor names an event that this log does not have, as after a restore; start again without one");
    }
    return place;
  }
}
