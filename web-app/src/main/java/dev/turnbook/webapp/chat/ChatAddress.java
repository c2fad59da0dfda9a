package dev.turnbook.webapp.chat;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.turnbook.query.conversation.ConversationFilter;
import dev.turnbook.query.conversation.Place;
import dev.turnbook.query.conversation.PlaceRequest;
import dev.turnbook.query.conversation.TurnNumber;
import dev.turnbook.query.conversation.TurnProblem;
import dev.turnbook.query.conversation.VersionRange;
import dev.turnbook.query.conversation.WindowAnchor;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.query.signals.SignalKind;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.webapp.page.Links;
import dev.turnbook.webapp.page.PageQuery;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which stretch of a conversation a {@link ChatPage} shows. Of several places, the first of these
 * counts: {@code trace}, {@code turn}, {@code failure}, {@code cause}, {@code signal}, {@code
 * show}, {@code find}.
 *
 * @param query the parameters that the page knows, as they were sent
 */
public record ChatAddress(PageQuery query, PlaceRequest request) {

  /** What every link within a conversation carries on. */
  private static final List<String> CARRIED = List.of("version", "find", "list");

  private static final List<String> OF_ONE_PAGE =
      List.of(
          "trace",
          "span",
          "turn",
          "failure",
          "show",
          "after",
          "before",
          "at",
          "limit",
          "whole",
          "count",
          "outline",
          "signal",
          "cause",
          "message",
          "turnIndex");

  /** The values of {@code show}. */
  enum Show {
    FAILED("No turn of this conversation failed.", Set.of(TurnProblem.Kind.FAILED_TURN)),
    FAILEDSTEP(
        "No step of this conversation failed.",
        Set.of(TurnProblem.Kind.FAILED_STEP, TurnProblem.Kind.TOOL_ERROR)),
    DIFFERS(
        "No turn of this conversation differs from its trace.", Set.of(TurnProblem.Kind.DIFFERS)),
    PROBLEM("Nothing went wrong in this conversation.", Set.of(TurnProblem.Kind.values()));

    final String absence;

    @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
    final Set<TurnProblem.Kind> kinds;

    Show(String absence, Set<TurnProblem.Kind> kinds) {
      this.absence = absence;
      this.kinds = kinds;
    }

    static Show of(PageQuery query) {
      return query.filled().choice("show", values()).orElseThrow();
    }
  }

  static ChatAddress parse(PageQuery sent) {
    PageQuery query = sent.only(Iterables.concat(CARRIED, OF_ONE_PAGE));
    RawParameters raw = query.filled();
    int max = ChatPage.MAX_SIZE;
    return new ChatAddress(
        query,
        new PlaceRequest(
            VersionRange.version(raw, "version").orElse(null),
            place(query),
            turnStart(query) == null ? anchor(query.get("at")) : null,
            query.has("whole")
                ? 1
                : raw.integer("limit", "[1-9]\\d{0,2}", 1, max, "from 1 to " + max)
                    .orElse(ChatPage.SIZE),
            find(query),
            query.has("count"),
            raw.integer("outline", "\\d{1,9}", 0, Integer.MAX_VALUE, "a whole number")
                .orElse(null)));
  }

  /** The parameters that every link within the conversation carries on. */
  public PageQuery carried() {
    return query.only(CARRIED);
  }

  private static String find(PageQuery query) {
    String find = query.get("find").strip();
    if (find.length() > Links.MAX_FIND_CHARS) {
      throw Refusal.invalid(
          "Search this conversation takes at most " + Links.MAX_FIND_CHARS + " characters");
    }
    return find;
  }

  /** A search keeps its words marked on other pages, and there leads nowhere by itself. */
  private static Place place(PageQuery query) {
    if (query.has("trace")) {
      int position = Math.max(0, requireNonNullElse(Ints.tryParse(query.get("turnIndex")), 0));
      return new Place.Traced(
          WindowAnchor.at(query.get("trace"), query.values().get("span")).atPosition(position));
    }
    if (query.has("message") && !query.has("turn")) {
      return new Place.AtMessage(query.number("message", 0) - 1);
    }
    if (query.has("turn")) {
      return TurnNumber.parse(query.get("turn"))
          .<Place>map(Place.Numbered::new)
          .orElseGet(Place.Nowhere::new);
    }
    boolean backwards = query.has("before");
    Place.Start start =
        new Place.Start(
            TurnNumber.parse(query.get(backwards ? "before" : "after")).orElse(null), backwards);
    if (query.has("failure")) {
      return new Place.Failure(query.get("failure").toLowerCase(Locale.ROOT), start);
    }
    if (query.has("cause")) {
      RawParameters cause = query.only(List.of("cause")).filled();
      return new Place.Caused(
          ConversationFilter.parse(cause).signal().causes(), turnStart(query), start);
    }
    if (query.has("signal")) {
      return new Place.Signalled(signalKinds(query.get("signal")), start);
    }
    if (query.has("show")) {
      return new Place.Troubled(Show.of(query).kinds, start);
    }
    return query.has("find") && !query.has("at") ? new Place.Hit(start) : new Place.Nowhere();
  }

  private static Set<SignalKind> signalKinds(String signal) {
    return signal.equals(Links.ANY_SIGNAL)
        ? EnumSet.allOf(SignalKind.class)
        : EnumSet.of(SignalKind.parse("signal", signal));
  }

  /** Beside a cause, {@code at} may be a time in milliseconds and not a cursor. */
  private static @Nullable Long turnStart(PageQuery query) {
    return query.has("cause") ? Longs.tryParse(query.get("at")) : null;
  }

  private static @Nullable WindowAnchor anchor(String at) {
    return switch (at) {
      case "" -> null;
      case "first" -> WindowAnchor.FIRST;
      case "last" -> WindowAnchor.LATEST;
      default -> WindowAnchor.parse(at);
    };
  }
}
