package dev.turnbook.command.privacy.retention;

import dev.turnbook.command.ingest.merge.TraceFragment;
import dev.turnbook.command.ingest.merge.TraceIndex;
import dev.turnbook.command.ingest.merge.TraceKey;
import dev.turnbook.command.ingest.merge.TraceRedactor;
import dev.turnbook.reader.span.AttributeRemoval;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.turn.TraceContents;
import dev.turnbook.reader.turn.TraceReader;
import dev.turnbook.reader.turn.TraceTotals;
import dev.turnbook.shared.event.ConversationEvent.PayloadsRedacted;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.payload.PayloadKind;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Takes ageing traces through their stages: whole, without some attributes, perhaps kept longer,
 * and at last only totals. A trace is as old as its first spans.
 */
@Component
record TraceExpiry(TraceIndex index, TraceRedactor redactor, TraceReader reader) {
  private static final int BATCH = 100;

  /**
   * Handles one batch of the earliest stage that has traces due, and returns whether any were due.
   */
  boolean expire(Caller caller, RetentionPolicy policy, Instant now) {
    RetentionPolicy.EarlyAttributes attributes = policy.attributes();
    RetentionPolicy.KeepLonger longer = policy.keepLonger();
    Integer days = policy.traceDays();
    Sweep sweep = new Sweep(index, caller.workspace(), now);
    return (attributes != null
            && sweep.each(
                TraceFragment.Stage.WHOLE,
                attributes.days(),
                trace -> removeAttributes(caller, trace, attributes)))
        || (days != null
            && sweep.each(
                attributes == null
                    ? TraceFragment.Stage.WHOLE
                    : TraceFragment.Stage.WITHOUT_ATTRIBUTES,
                days,
                trace -> reduceToTotals(caller, trace, longer)))
        || (longer != null
            && sweep.each(
                TraceFragment.Stage.KEPT_LONGER,
                longer.days(),
                trace -> reduceToTotals(caller, trace, null)));
  }

  private void removeAttributes(
      Caller caller, TraceKey trace, RetentionPolicy.EarlyAttributes attributes) {
    redactor.edit(
        caller,
        trace,
        fragment -> true,
        PayloadsRedacted.Reason.ATTRIBUTES_EXPIRED,
        new AttributeRemoval(Set.copyOf(attributes.names()))::from);
    index.advance(trace, TraceFragment.Stage.WITHOUT_ATTRIBUTES);
  }

  private void reduceToTotals(
      Caller caller, TraceKey trace, RetentionPolicy.@Nullable KeepLonger spared) {
    List<Share> shares =
        index.fragments(trace).stream()
            .collect(
                Collectors.groupingBy(
                    TraceFragment::conversation, TreeMap::new, Collectors.toList()))
            .values()
            .stream()
            .map(this::read)
            .toList();
    if (spared != null
        && shares.stream()
            .flatMap(share -> share.contents.turns().stream())
            .anyMatch(spared::covers)) {
      index.advance(trace, TraceFragment.Stage.KEPT_LONGER);
      return;
    }
    for (Share share : shares) {
      TraceFragment last = share.fragments.get(share.fragments.size() - 1);
      byte[] totals =
          last.superseded() ? null : Json.OWN.writeValueAsBytes(TraceTotals.of(share.contents));
      redactor.replace(
          caller,
          trace,
          share.fragments,
          PayloadsRedacted.Reason.TRACE_EXPIRED,
          PayloadKind.TRACE_TOTALS,
          totals,
          last.hasWords());
    }
    index.advance(trace, TraceFragment.Stage.TOTALS);
  }

  /** One chat's fragments of a trace, superseded ones first, and what the current ones contain. */
  private record Share(List<TraceFragment> fragments, TraceContents contents) {}

  private Share read(List<TraceFragment> fragments) {
    List<ReceivedSpan> spans =
        index.spans(fragments.stream().filter(fragment -> !fragment.superseded()).toList());
    return new Share(
        fragments.stream()
            .sorted(Comparator.comparing(fragment -> !fragment.superseded()))
            .toList(),
        TraceContents.of(spans, reader));
  }

  private record Sweep(TraceIndex index, String workspace, Instant now) {

    boolean each(TraceFragment.Stage stage, int days, Consumer<TraceKey> action) {
      List<TraceKey> due = index.due(workspace, stage, now.minus(Duration.ofDays(days)), BATCH);
      due.forEach(action);
      return !due.isEmpty();
    }
  }
}
