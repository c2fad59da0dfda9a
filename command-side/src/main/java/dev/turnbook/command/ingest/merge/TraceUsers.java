package dev.turnbook.command.ingest.merge;

import com.google.common.collect.Sets;
import dev.turnbook.command.privacy.subject.SubjectIndex;
import dev.turnbook.reader.label.Labels;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/**
 * Keeps a chat's {@link SubjectIndex} right when copies of spans replace each other or move. A user
 * id on any copy counts, and leaves a chat only with its spans. Call it with the trace locked.
 */
@Component
public record TraceUsers(TraceIndex index, SubjectIndex subjects) {
  /** Indexes the user ids on copies of spans that a later copy replaced before they were stored. */
  void addOfUnstoredCopies(StoredTrace stored, List<ReceivedSpan> arrived, TracePlan plan) {
    List<TracePlan.ShareChange> changes = plan.changes();
    if (changes.size() == 1
        && !changes.get(0).restates()
        && changes.get(0).unstored().size() == arrived.size() + stored.held().size()) {
      return; // The usual case: one chat stored every copy.
    }
    Map<String, List<ReceivedSpan>> shares = new HashMap<>();
    stored.shares().forEach((chat, share) -> shares.put(chat, share.spans()));
    changes.forEach(change -> shares.put(change.conversation(), change.spans()));
    shares.values().removeIf(List::isEmpty);
    // Editions of a voice call can differ in their span ids, so a trace's only chat takes all
    // copies.
    boolean hasOneChat = shares.size() == 1 && !stored.erased() && plan.erased().isEmpty();
    List<ReceivedSpan> copies = new ArrayList<>(stored.held());
    copies.addAll(Placement.without(arrived, plan.pastLimit()));
    shares.forEach(
        (chat, spans) -> {
          Set<String> ids = hasOneChat ? Set.of() : ids(spans);
          subjects.addOfSpans(
              stored.key().workspace(),
              chat,
              stored.key().traceId(),
              Placement.without(copies, spans).stream()
                  .filter(copy -> hasOneChat || ids.contains(copy.id()))
                  .toList());
        });
  }

  /**
   * Reads every chat's user ids from its fragments of the trace, superseded ones too.
   *
   * @param erased spans of the trace that turned out to be an erased chat's
   */
  public void reindex(TraceKey trace, List<ReceivedSpan> erased) {
    List<TraceFragment> fragments = index.fragments(trace);
    for (String chat : fragments.stream().map(TraceFragment::conversation).distinct().toList()) {
      List<ReceivedSpan> elsewhere = new ArrayList<>(erased);
      elsewhere.addAll(
          index.spans(
              fragments.stream()
                  .filter(
                      fragment -> !fragment.superseded() && !fragment.conversation().equals(chat))
                  .toList()));
      Set<String> idsElsewhere = ids(elsewhere);
      Set<String> had = new HashSet<>();
      Set<String> onUnmovedSpans = new HashSet<>();
      for (TraceFragment fragment : fragments) {
        if (fragment.conversation().equals(chat)) {
          List<ReceivedSpan> copies = Spans.ofStored(index.readable(fragment));
          had.addAll(Labels.userIds(copies));
          onUnmovedSpans.addAll(
              Labels.userIds(
                  copies.stream().filter(copy -> !idsElsewhere.contains(copy.id())).toList()));
        }
      }
      // A user id leaves only if another chat has it and no span that stayed carries it.
      Set<String> left =
          Sets.difference(Sets.intersection(had, Labels.userIds(elsewhere)), onUnmovedSpans);
      subjects.addUsers(trace.workspace(), chat, trace.traceId(), Sets.difference(had, left));
      subjects.removeUsers(trace.workspace(), chat, trace.traceId(), left);
    }
  }

  private static Set<String> ids(List<ReceivedSpan> spans) {
    return spans.stream().map(ReceivedSpan::id).collect(Collectors.toSet());
  }
}
