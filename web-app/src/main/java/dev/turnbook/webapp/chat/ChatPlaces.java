package dev.turnbook.webapp.chat;

import dev.turnbook.query.conversation.Place;
import dev.turnbook.query.conversation.PlacedWindow;
import dev.turnbook.query.conversation.TurnNumber;
import dev.turnbook.query.conversation.TurnProblem;
import dev.turnbook.query.conversation.TurnView;
import dev.turnbook.query.conversation.Window;
import dev.turnbook.query.figures.facts.FailureCause;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Json;
import dev.turnbook.webapp.page.Formats;
import dev.turnbook.webapp.page.Links;
import dev.turnbook.webapp.page.PageQuery;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The links and words by which a reader gets about in one conversation. */
public record ChatPlaces(ChatAddress address, PlacedWindow placed) {

  /** The conversation's page, without a query. */
  public String path() {
    return Links.conversation(placed.window().summary().id());
  }

  /** The window at a cursor, or at {@code first} or {@code last}. */
  public String at(String cursor) {
    return address.carried().with("at", cursor).on(path());
  }

  /** The entry at a cursor, with nothing cut. */
  public String whole(String cursor) {
    return address.carried().with("at", cursor).with("whole", "true").on(path());
  }

  /** The entry of the hit that was asked for, with nothing cut; null without one. */
  public @Nullable String wholeHit() {
    TurnNumber target = placed.target();
    return target != null && address.request().place() instanceof Place.Hit
        ? address.carried().with("turn", target.toString()).with("whole", "true").on(path())
        : null;
  }

  public String turn(TurnNumber number) {
    return address.carried().without("find").with("turn", number.toString()).on(path());
  }

  /** A turn from the outline, with its failed step or tool error opened. */
  public String problem(PlacedWindow.Line line) {
    return address
        .carried()
        .with("turn", line.number().toString())
        .with("show", "problem")
        .on(path());
  }

  /** {@code direction} is {@code after} or {@code before}. */
  public String nextProblem(String direction) {
    return beyond(direction).with("show", "problem").on(path());
  }

  /** {@code direction} is {@code after} or {@code before}. */
  public String nextHit(String direction) {
    return beyond(direction).on(path());
  }

  /** The conversation as it is now. */
  public String latest() {
    return address.carried().without("version", "find").on(path());
  }

  /** This page without its search. */
  public String unsearched() {
    return here().without("find").on(path());
  }

  /** This page with its hits counted. */
  public String counted() {
    return here().with("count", "true").on(path());
  }

  /** This page with its outline open, past some of the problems. */
  public String outline(int from) {
    return here().with("outline", Integer.toString(Math.max(0, from))).on(path());
  }

  /** Changes whenever an outline that a script has fetched is out of date. */
  public String edition() {
    return address.carried().on(Long.toString(placed.window().summary().version()));
  }

  /** Where this page's entries begin. */
  public String start() {
    Window window = placed.window();
    return window.earlier() == null || window.entries().isEmpty()
        ? "first"
        : window.entries().get(0).cursor();
  }

  /** The searched phrases as JSON, for the script that marks them; null without a search. */
  public @Nullable String phrases() {
    return placed.hits() == null ? null : Json.OWN.writeValueAsString(placed.hits().phrases());
  }

  /**
   * Which folded parts of the target a script opens: those with a {@code hit} or a {@code problem}.
   */
  public @Nullable String reveal() {
    if (Stream.of("show", "failure", "cause", "signal").anyMatch(address.query()::has)) {
      return "problem";
    }
    return placed.hits() == null ? null : "hit";
  }

  /** Why the page is not at the place that was asked for; null if it is. */
  public @Nullable String absence() {
    PageQuery query = address.query();
    if (placed.target() != null) {
      return null;
    }
    if (query.has("trace")) {
      return "No turn of this conversation has the trace "
          + Refusal.quote(query.get("trace"))
          + '.';
    }
    if (query.has("turn")) {
      String turns = "This conversation has " + Formats.count(placed.turns(), "turn");
      return TurnNumber.parse(query.get("turn"))
          .map(number -> "There is no turn " + number + ". " + turns + '.')
          .orElse("Go to turn takes a number, not " + Refusal.quote(query.get("turn")) + '.');
    }
    if (query.has("failure")) {
      return "No turn of this conversation has that failure.";
    }
    if (query.has("cause")) {
      return "No turn of this conversation has that issue.";
    }
    if (query.has("signal")) {
      return query.get("signal").equals(Links.ANY_SIGNAL)
          ? "This conversation has no signals."
          : "No turn of this conversation has that signal.";
    }
    return query.has("show") ? ChatAddress.Show.of(query).absence : null;
  }

  /** The signals of one of the page's entries, whose messages the caller has read. */
  public SignalNotes signals(int index, List<JsonNode> messages) {
    List<Window.Entry> entries = placed.window().entries();
    TurnView turn = entries.get(index).outline();
    return SignalNotes.of(
        entries.get(index).signals(),
        entries.stream().flatMap(entry -> entry.signals().stream()).toList(),
        messages,
        placed.firstMessages().get(index),
        turn != null && turn.failed());
  }

  /** Says that stepping has gone round; empty if it has not. */
  public String wrapping() {
    if (!placed.wrapped()) {
      return "";
    }
    return address.query().has("before") ? "Went on from the end" : "Went on from the start";
  }

  public static String count(PlacedWindow.Hits hits, int count) {
    if (count == 0) {
      return hits.isChatId() ? "That is this conversation's id" : "No turn has these words";
    }
    return hits.position() == 0
        ? Formats.count(count, "hit")
        : "Hit " + Formats.number(hits.position()) + " of " + Formats.number(count);
  }

  public static String label(TurnProblem.Kind kind) {
    return switch (kind) {
      case FAILED_TURN -> "Failed";
      case FAILED_STEP -> "Failed step";
      case TOOL_ERROR -> "Tool error";
      case SIGNAL -> "Signal";
      case DIFFERS -> "Differs";
    };
  }

  /** The name of the step or tool, and the start of its error. */
  public static String words(TurnProblem problem) {
    FailureCause cause = problem.cause();
    if (cause == null || problem.signal() != null || cause.kind().equals(FailureCause.TURN)) {
      return problem.words();
    }
    return problem.words().isEmpty() ? cause.name() : cause.name() + ": " + problem.words();
  }

  private PageQuery beyond(String direction) {
    String end = direction.equals("after") ? "first" : "last";
    return address.carried().with(direction, Objects.toString(placed.target(), end));
  }

  private PageQuery here() {
    return placed.target() == null
        ? address.carried().with("at", start())
        : address.carried().with("turn", placed.target().toString());
  }
}
