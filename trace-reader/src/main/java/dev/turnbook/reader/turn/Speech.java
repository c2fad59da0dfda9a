package dev.turnbook.reader.turn;

import dev.turnbook.reader.dialect.Activity;
import dev.turnbook.reader.shape.Piece;
import dev.turnbook.reader.shape.Utterance;
import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.message.Role;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the spans that give a turn its user message and reply. An agent or workflow knows what
 * the user saw, so it goes before the model calls below it, and an outer span before an inner one.
 */
final class Speech {
  private final Trace trace;
  private final @Nullable Message user;
  private @Nullable List<Work> voices;

  Speech(Trace trace) {
    this.trace = trace;
    this.user = findUser(trace);
  }

  @Nullable Message user() {
    return user;
  }

  @Nullable Message reply() {
    for (Work work : voices()) {
      Message reply = frames(work) ? History.reply(work) : null;
      if (reply != null) {
        return reply;
      }
    }
    // The last model call has the last word, also when it asked for a tool or gave no output.
    for (Work work : voices()) {
      Message reply = History.reply(work);
      if (reply != null || (work.isModelCall() && hasContent(work))) {
        return reply;
      }
    }
    return null;
  }

  /**
   * The spans that speak to the user, latest first. A sub-agent does so only where it was handed
   * the user's own question.
   */
  List<Work> voices() {
    if (voices == null) {
      voices =
          trace.latestFirst(work -> !work.isBackstage() && !hasOwnTask(work)).stream()
              .filter(work -> !work.inSubAgent() || Objects.equals(asked(work), user))
              .toList();
    }
    return voices;
  }

  private boolean hasOwnTask(Work work) {
    Message task = work.inSubAgent() ? asked(work) : null;
    return task != null && !task.equals(user);
  }

  private static @Nullable Message findUser(Trace trace) {
    List<Work> candidates = trace.earliestFirst(work -> !work.isBackstage());
    candidates.sort(Comparator.comparingInt(work -> frames(work) ? 0 : work.inSubAgent() ? 2 : 1));
    for (Work work : candidates) {
      Utterance question = History.question(work);
      if (question == null) {
        continue;
      }
      // Words that end a model's input may be the start of its answer, filled in by the app.
      if (!work.is(Activity.MODEL) && History.wasAnswered(work)) {
        return null;
      }
      Message words = History.words(Role.USER, question.pieces());
      if (words != null || !question.has(Piece.Unreadable.class)) {
        return words;
      }
    }
    return null;
  }

  private static @Nullable Message asked(Work work) {
    Utterance question = History.question(work);
    return question == null ? null : History.words(Role.USER, question.pieces());
  }

  private static boolean frames(Work work) {
    return !work.is(Activity.MODEL) && !work.inSubAgent();
  }

  private static boolean hasContent(Work work) {
    return !work.seen().input().isNull() || !work.seen().output().isNull();
  }
}
