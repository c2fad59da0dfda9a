package dev.turnbook.application.changes;

import com.google.common.collect.EvictingQueue;
import com.google.common.collect.Lists;
import dev.turnbook.application.freshness.CommandBacklog;
import dev.turnbook.query.history.log.EventLog;
import dev.turnbook.query.paging.Page;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.query.paging.Paging;
import dev.turnbook.shared.event.SettingChanged;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Lists a workspace's changes of settings, straight from the event log. */
@Component
public record SettingChanges(EventLog eventLog, CommandBacklog commands) {
  private static final Pattern CURSOR = Pattern.compile("\\d{1,18}");

  /** Newest first. */
  public Page<SettingChange> list(
      String workspace, SettingChangeFilter filter, PageRequest request) {
    Paging paging = new Paging("setting-changes", request);
    long before =
        paging.after(CURSOR).map(version -> Long.valueOf(version.group())).orElse(Long.MAX_VALUE);
    return paging.page(
        latest(
            workspace,
            change -> change.version() < before && filter.matches(change),
            paging.rowsToFetch()),
        change -> Long.toString(change.version()));
  }

  /** Newest first. The log is only read forwards, so the latest matches are kept on the way. */
  public List<SettingChange> latest(String workspace, Predicate<SettingChange> wanted, int limit) {
    String chain = SettingChanged.chainOf(workspace);
    commands.deliver(chain);
    Collection<SettingChange> latest =
        EventLog.reading(
            () ->
                eventLog
                    .store()
                    .readEvents(chain, 0)
                    .asStream()
                    .map(SettingChange::of)
                    .filter(wanted)
                    .collect(Collectors.toCollection(() -> EvictingQueue.create(limit))));
    return Lists.reverse(List.copyOf(latest));
  }
}
