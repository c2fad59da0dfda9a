package dev.turnbook.query.conversation;

import dev.turnbook.query.signals.SignalKind;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The entry of a conversation that a reader asks for. */
public sealed interface Place {
  /** No entry in particular. */
  record Nowhere() implements Place {}

  /** The entry with a number. */
  record Numbered(TurnNumber number) implements Place {}

  /** The entry with an imported message, whose index is from 0. */
  record AtMessage(long index) implements Place {}

  /** The turn that has a trace and, where given, a step. */
  record Traced(WindowAnchor.AtTrace trace) implements Place {}

  /** An entry with a problem of one of some kinds. */
  record Troubled(Set<TurnProblem.Kind> kinds, Start start) implements Place {}

  /** An entry with a failure of a group, or of the total of a name. */
  record Failure(String id, Start start) implements Place {}

  /** An entry with a signal of one of some kinds. */
  record Signalled(Set<SignalKind> kinds, Start start) implements Place {}

  /**
   * An entry with a signal or a failure of one of some causes.
   *
   * @param atMillis prefers the entries whose turn began then
   */
  record Caused(List<String> ids, @Nullable Long atMillis, Start start) implements Place {}

  /** An entry that the request's search finds. */
  record Hit(Start start) implements Place {}

  /**
   * Where the looking starts. It goes on from the other end of the conversation if it must.
   *
   * @param beyond the entry to look past; null to look from one end
   */
  record Start(@Nullable TurnNumber beyond, boolean backwards) {}
}
