package dev.turnbook.application.sync;

import dev.turnbook.application.freshness.Freshness;
import dev.turnbook.query.history.feed.Change;
import dev.turnbook.query.history.feed.ChangeFeed;
import dev.turnbook.query.history.log.EventLog;
import dev.turnbook.query.history.log.LogCursor;
import dev.turnbook.query.paging.Page;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.query.paging.Paging;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.query.readmodel.LogProgress;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
record ChangeController(
    ChangeFeed feed, WithheldChanges withheld, EventLog eventLog, Freshness freshness) {

  @GetMapping("/changes")
  @Needs(Scope.READ)
  Page<Change> changes(Caller caller, RawParameters raw) {
    Paging paging = new Paging("changes " + caller.workspace(), PageRequest.parse(raw));
    LogProgress place = LogCursor.read(paging, eventLog);
    withheld.announceMended();
    long logEnd = eventLog.latestPosition();
    // Imports and erasures are shown ahead of the projection, whose position the feed keeps to.
    freshness.tryAwaitProjection();
    List<Change> changes = List.of();
    while (changes.isEmpty() && place.position() < logEnd) {
      ChangeFeed.Stretch stretch = feed.read(caller.workspace(), place.position(), paging.limit());
      if (stretch.end() == null) {
        throw Refusal.unavailable("The latest changes are not visible yet; try again shortly");
      }
      withheld.remember(stretch);
      changes = stretch.changes();
      place = stretch.end();
    }
    return new Page<>(changes, LogCursor.write(paging, place));
  }
}
