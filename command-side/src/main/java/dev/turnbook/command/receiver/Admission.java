package dev.turnbook.command.receiver;

import dev.turnbook.command.inbox.Inbox;
import dev.turnbook.command.masking.Masking;
import dev.turnbook.command.merge.FullTraces;
import dev.turnbook.reader.naming.ChatNames;
import dev.turnbook.reader.naming.TestMarks;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.ExternalIds;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Sorts out the spans that cannot be kept and puts the rest, masked, in the inbox. */
@Component
class Admission {
  private static final long MAX_ORIGIN_MIB = 256;

  private final Inbox inbox;
  private final FullTraces fullTraces;
  private final Masking masking;

  private enum Rejection {
    INVALID_IDS("an invalid trace id or span id"),
    LONG_ID("a chat id or test id longer than " + ExternalIds.MAX_LENGTH + " characters"),
    FULL_TRACE("a trace past the limit of " + FullTraces.LIMIT);

    private final String cause;

    Rejection(String cause) {
      this.cause = cause;
    }
  }

  /** How many items were not kept, and why, in words. */
  record Rejected(long count, String message) {}

  Admission(Inbox inbox, FullTraces fullTraces, Masking masking) {
    this.masking = masking;
    this.inbox = inbox;
    this.fullTraces = fullTraces;
  }

  /**
   * {@code items} says how many of what the sender calls {@code noun} a span stands for.
   *
   * @param asSent the spans as protobuf, where they came so
   */
  Optional<Rejected> admit(
      Caller caller,
      List<ReceivedSpan> spans,
      byte @Nullable [] asSent,
      String noun,
      ToLongFunction<ReceivedSpan> items) {
    requireModestOrigins(spans);
    Set<String> full = fullTraces.among(caller.workspace(), spans);
    List<ReceivedSpan> kept = new ArrayList<>();
    Map<Rejection, Long> rejected = new EnumMap<>(Rejection.class);
    for (ReceivedSpan span : spans) {
      Rejection cause = rejection(span, full);
      if (cause == null) {
        kept.add(span);
      } else {
        rejected.merge(cause, items.applyAsLong(span), Long::sum);
      }
    }
    if (!kept.isEmpty()) {
      inbox.add(
          caller,
          masking
              .of(caller.workspace())
              .map(masker -> masker.spans(Spans.toRequest(kept)).toByteArray())
              .orElseGet(
                  () ->
                      asSent != null && rejected.isEmpty()
                          ? asSent
                          : Spans.toRequest(kept).toByteArray()));
    }
    if (rejected.isEmpty()) {
      return Optional.empty();
    }
    StringJoiner message = new StringJoiner("; ");
    rejected.forEach(
        (why, count) ->
            message.add("%d %s%s had %s".formatted(count, noun, count == 1 ? "" : "s", why.cause)));
    return Optional.of(
        new Rejected(rejected.values().stream().reduce(0L, Long::sum), message.toString()));
  }

  /** A resource is sent once and stored with every trace, so a small request could fill a disk. */
  private static void requireModestOrigins(List<ReceivedSpan> spans) {
    long bytes = 0;
    for (ReceivedSpan span : spans) {
      bytes += span.origin().size();
    }
    if (bytes > MAX_ORIGIN_MIB << 20) {
      throw new Refusal(
          Refusal.Reason.TOO_LARGE,
          "The resources and scopes, counted once for each of their spans, are larger than the limit of %d MiB; send smaller batches"
              .formatted(MAX_ORIGIN_MIB));
    }
  }

  private static @Nullable Rejection rejection(ReceivedSpan span, Set<String> fullTraces) {
    if (!span.hasValidIds()) {
      return Rejection.INVALID_IDS;
    }
    if (ChatNames.hasOverlongName(span) || TestMarks.hasOverlongMark(span)) {
      return Rejection.LONG_ID;
    }
    return !fullTraces.isEmpty() && fullTraces.contains(span.traceId())
        ? Rejection.FULL_TRACE
        : null;
  }
}
