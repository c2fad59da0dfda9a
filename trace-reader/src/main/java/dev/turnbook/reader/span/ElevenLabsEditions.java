package dev.turnbook.reader.span;

import static java.util.Objects.requireNonNullElse;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Decides which spans of an ElevenLabs voice call count when it arrives more than once. Each export
 * has fresh span ids and no edition number, so {@link Editions} cannot tell. A span that loses once
 * loses in every larger set, so arrival order plays no part.
 */
public final class ElevenLabsEditions {
  private static final String ROOT = "elevenlabs.conversation";

  /** Orders exports by their root's id, which the root and each turn's span know by themselves. */
  private static final Comparator<ReceivedSpan> BY_EXPORT =
      Comparator.comparing(
          span -> requireNonNullElse(isTurn(span) ? span.parentId() : span.id(), ""));

  private ElevenLabsEditions() {}

  static List<ReceivedSpan> winners(List<ReceivedSpan> all) {
    List<ReceivedSpan> voiceCallSpans =
        all.stream().filter(ElevenLabsTraces::isOfVoiceCall).toList();
    if (voiceCallSpans.isEmpty()) {
      return all;
    }
    // Only turns' spans decide the best form, so that a form without words replaces nothing.
    ElevenLabsForm best =
        voiceCallSpans.stream()
            .filter(ElevenLabsEditions::isTurn)
            .map(ElevenLabsForm::of)
            .max(Comparator.naturalOrder())
            .orElse(ElevenLabsForm.MONITORING);
    Map<String, ReceivedSpan> winnerByIdentity = new HashMap<>();
    for (ReceivedSpan span : voiceCallSpans) {
      String identity = identity(span);
      if (identity != null) {
        winnerByIdentity.merge(identity, span, BinaryOperator.maxBy(BY_EXPORT));
      }
    }
    Set<ReceivedSpan> lost = new HashSet<>();
    for (ReceivedSpan span : voiceCallSpans) {
      boolean outdone =
          BY_EXPORT.compare(winnerByIdentity.getOrDefault(identity(span), span), span) > 0;
      if (outdone || (best != ElevenLabsForm.MONITORING && ElevenLabsForm.of(span) != best)) {
        lost.add(span);
      }
    }
    Set<String> lostIds =
        lost.stream().map(ReceivedSpan::id).collect(Collectors.toCollection(HashSet::new));
    voiceCallSpans.stream()
        .filter(span -> !lost.contains(span))
        .forEach(span -> lostIds.remove(span.id()));
    voiceCallSpans.stream()
        .filter(span -> isTool(span) && lostIds.contains(span.parentId()))
        .forEach(lost::add);
    return all.stream().filter(span -> !lost.contains(span)).toList();
  }

  /**
   * The spans of a trace that turns are read from. A tool's span does not say which export it is
   * from, so one without its parent stays stored in case that arrives, but is left out here.
   */
  public static List<ReceivedSpan> shown(List<ReceivedSpan> trace) {
    if (trace.isEmpty()
        || trace.get(0).origin().voiceCallId() == null
        || trace.stream().noneMatch(ElevenLabsEditions::isTurn)) {
      return trace;
    }
    Set<String> ids = trace.stream().map(ReceivedSpan::id).collect(Collectors.toSet());
    return trace.stream().filter(span -> !isTool(span) || ids.contains(span.parentId())).toList();
  }

  private static boolean isTool(ReceivedSpan span) {
    return span.name().startsWith("elevenlabs.tool.");
  }

  /** A key that is the same for a span in every export: the root's name, or a turn's index. */
  private static @Nullable String identity(ReceivedSpan span) {
    if (ElevenLabsForm.of(span) != ElevenLabsForm.EXPORT) {
      return null;
    }
    if (isTurn(span)) {
      String index = SpanMetadata.nameOrId(span.attributes().get("elevenlabs.turn.index"));
      return requireNonNullElse(index, span.name() + span.otlp().getStartTimeUnixNano());
    }
    return span.name().equals(ROOT) ? ROOT : null;
  }

  private static boolean isTurn(ReceivedSpan span) {
    return ElevenLabsForm.of(span) == ElevenLabsForm.TRANSCRIPT
        ? span.parentId() != null
        : span.name().startsWith("elevenlabs.recv.");
  }
}
