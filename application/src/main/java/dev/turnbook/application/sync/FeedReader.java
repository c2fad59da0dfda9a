package dev.turnbook.application.sync;

import static java.util.Objects.requireNonNull;

import dev.turnbook.application.freshness.Freshness;
import dev.turnbook.query.export.ChangedSince;
import dev.turnbook.query.history.feed.Change;
import dev.turnbook.query.history.feed.ChangeFeed;
import dev.turnbook.query.history.log.EventLog;
import dev.turnbook.query.history.log.LogCursor;
import dev.turnbook.query.paging.Page;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.query.paging.Paging;
import dev.turnbook.query.readmodel.LogProgress;
import dev.turnbook.shared.failure.Refusal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Reads the change feed for a client, and gives it the cursor to go on from. */
@Component
public class FeedReader {
  private static final int CHANGES_PER_STRETCH = 1000;

  private final ChangeFeed feed;
  private final WithheldChanges withheld;
  private final EventLog eventLog;
  private final Freshness freshness;

  FeedReader(ChangeFeed feed, WithheldChanges withheld, EventLog eventLog, Freshness freshness) {
    this.feed = feed;
    this.withheld = withheld;
    this.eventLog = eventLog;
    this.freshness = freshness;
  }

  /** The next changes. A page is empty only when the client is up to date. */
  Page<Change> page(String workspace, PageRequest request) {
    Paging paging = paging(workspace, request);
    LogProgress place = LogCursor.read(paging, eventLog);
    long logEnd = awaitLogEnd();
    List<Change> changes = List.of();
    while (changes.isEmpty() && place.position() < logEnd) {
      ChangeFeed.Stretch stretch = read(workspace, place, paging.limit());
      changes = stretch.changes();
      place = requireNonNull(stretch.end());
    }
    return new Page<>(changes, LogCursor.write(paging, place));
  }

  /**
   * All changes until now: each conversation's last, and before it any erasure that it came back
   * from. The read model shows every one of them by the time that this returns.
   *
   * @param changedSince a cursor of the feed, or {@link ChangedSince#START}
   */
  public Page<Change> since(String workspace, String changedSince) {
    LogProgress place = placeOf(workspace, changedSince);
    long logEnd = awaitLogEnd();
    Map<ChangeKey, Change> latest = new LinkedHashMap<>();
    while (place.position() < logEnd) {
      ChangeFeed.Stretch stretch = read(workspace, place, CHANGES_PER_STRETCH);
      for (Change change : stretch.changes()) {
        ChangeKey key = new ChangeKey(change.id(), change.change() == Change.Kind.ERASED);
        latest.remove(new ChangeKey(change.id(), false));
        latest.remove(key);
        latest.put(key, change);
      }
      place = requireNonNull(stretch.end());
    }
    return new Page<>(
        List.copyOf(latest.values()), LogCursor.write(paging(workspace, PageRequest.FIRST), place));
  }

  private record ChangeKey(String conversation, boolean erasure) {}

  private LogProgress placeOf(String workspace, String changedSince) {
    if (changedSince.equals(ChangedSince.START)) {
      return LogProgress.NONE;
    }
    try {
      return LogCursor.read(paging(workspace, new PageRequest(1, changedSince)), eventLog);
    } catch (Refusal unknown) {
      throw Refusal.invalid(
          "changedSince must be start, or a cursor that this workspace's change feed or export gave."
              + " After a restore, a cursor from later than the backup is unknown: make your copy again");
    }
  }

  private static Paging paging(String workspace, PageRequest request) {
    return new Paging("changes " + workspace, request);
  }

  private long awaitLogEnd() {
    withheld.announceMended();
    long logEnd = eventLog.latestPosition();
    // Imports and erasures are shown ahead of the projection, whose position the feed keeps to.
    freshness.tryAwaitProjection();
    return logEnd;
  }

  /** A stretch that has an end. */
  private ChangeFeed.Stretch read(String workspace, LogProgress after, int limit) {
    ChangeFeed.Stretch stretch = feed.read(workspace, after.position(), limit);
    if (stretch.end() == null) {
      throw Refusal.unavailable("The latest changes are not visible yet; try again shortly");
    }
    withheld.remember(stretch);
    return stretch;
  }
}
