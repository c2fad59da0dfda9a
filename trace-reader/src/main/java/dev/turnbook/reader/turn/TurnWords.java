package dev.turnbook.reader.turn;

import dev.turnbook.reader.dialect.Activity;
import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.message.Part;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds a turn's user message (see {@link Question}) and its reply. The reply is sought in the
 * {@link #userFacingSpans}, latest first, and is the first of these that exists:
 *
 * <ul>
 *   <li>the words of a span that {@linkplain SpanNode#wrapsTurn wraps the turn}, outermost first;
 *   <li>the words of the last model call;
 *   <li>the run's {@link StructuredResult}.
 * </ul>
 */
final class TurnWords {
  private record Reply(@Nullable SpanNode source, @Nullable Message message) {}

  private static final Pattern WHITE_SPACE = Pattern.compile("\\s+");

  private final int calls;
  private final Question question;
  private final List<SpanNode> voices;
  private final Reply reply;

  TurnWords(ObservedTrace trace) {
    this.calls = trace.spokenCalls();
    this.question = Question.of(trace);
    this.voices =
        trace.latestFirst(work -> !work.isBackstage() && !hasOwnTask(work)).stream()
            .filter(work -> !work.inSubAgent() || isUsers(MessageHistory.asked(work)))
            .toList();
    this.reply = findReply();
  }

  @Nullable Message user() {
    return question.message();
  }

  /**
   * The user's message with its media. An app's span often has only the text, while the model call
   * also has the pictures that were sent with it.
   */
  @Nullable Message userWithMedia() {
    Message user = user();
    if (user == null || hasMedia(user)) {
      return user;
    }
    for (SpanNode work : voices) {
      Message asked = work.is(Activity.MODEL) ? MessageHistory.asked(work) : null;
      if (asked != null && hasMedia(asked) && isUsers(asked)) {
        return asked;
      }
    }
    return user;
  }

  @Nullable Message reply() {
    return reply.message();
  }

  /**
   * The spans that speak to the user, latest first. A sub-agent does so only where it was handed
   * the user's own question.
   */
  List<SpanNode> voices() {
    return voices;
  }

  /** The span with the turn's earliest history: the first model call that has one, if any. */
  @Nullable SpanNode opening() {
    for (int i = voices.size() - 1; i >= 0; i--) {
      SpanNode work = voices.get(i);
      if (work.is(Activity.MODEL) && !work.seen().inputMessages().isEmpty()) {
        return work;
      }
    }
    return question.source();
  }

  /** The text of the command to resume that the run was given, or null if it was given none. */
  @Nullable String resumption() {
    for (SpanNode work : voices) {
      String text = work.frames(calls) ? work.seen().resumption() : null;
      if (text != null) {
        return text;
      }
    }
    return null;
  }

  /** Whether the reply may answer another question than the user message that was chosen. */
  boolean mayBeMismatched() {
    SpanNode asker = question.source();
    if (asker == null) {
      return false;
    }
    SpanNode answerer = reply.source();
    if (answerer == null || !asker.holds(answerer)) {
      SpanNode last =
          answerer != null && MessageHistory.asked(answerer) != null
              ? answerer
              : lastWord(true).source();
      Message other = last == null || asker.holds(last) ? null : MessageHistory.asked(last);
      if (other != null && !isUsers(other)) {
        return true;
      }
    }
    if (calls < 2) {
      return false;
    }
    ExchangeTracker exchanges = new ExchangeTracker();
    return voices.stream()
        .filter(work -> work.is(Activity.MODEL))
        .sorted(Comparator.comparingInt(SpanNode::position))
        .anyMatch(work -> exchanges.beginsAnother(List.of(work)));
  }

  private Reply findReply() {
    Reply framed = fromFrame();
    Reply found = framed != null ? framed : lastWord(false);
    SpanNode source = found.source();
    if (found.message() == null && user() != null) {
      List<SpanNode> frames = voices.stream().filter(work -> work.frames(calls)).toList();
      return new Reply(source, StructuredResult.of(source, frames));
    }
    return source != null && !source.isModelCall() && calls > 0
        ? new Reply(source, asTheModelSaid(source, found.message()))
        : found;
  }

  private @Nullable Reply fromFrame() {
    for (SpanNode work : voices) {
      Message said = work.frames(calls) && mayReply(work) ? MessageHistory.reply(work) : null;
      if (said != null) {
        return new Reply(work, said);
      }
    }
    return null;
  }

  /**
   * The reply of the latest span that has one. The search stops at the last model call with any
   * content, even if that only asked for a tool.
   */
  private Reply lastWord(boolean onlyModels) {
    for (SpanNode work : voices) {
      if (onlyModels ? work.is(Activity.MODEL) : mayReply(work)) {
        Message said = MessageHistory.reply(work);
        if (said != null || (work.isModelCall() && work.spokenCalls() == 1 && hasContent(work))) {
          return new Reply(work, said);
        }
      }
    }
    return new Reply(null, null);
  }

  /**
   * A router or a formatter also returns text, so an app's function may give the reply only if it
   * contains a model call or the question.
   */
  private boolean mayReply(SpanNode work) {
    if (work.spokenCalls() > 0 || !work.isAnyFunction()) {
      return true;
    }
    return calls == 0 && (question.source() == null || work.holds(question.source()));
  }

  /**
   * Prefers the model's own reply where the span's output is just that reply: verbatim, parsed as
   * JSON, or with the tool calls' preambles joined to it.
   */
  private @Nullable Message asTheModelSaid(SpanNode source, @Nullable Message said) {
    String preambles = preambles();
    if (preambles.isEmpty() && !source.seen().isFreeForm()) {
      return said;
    }
    Message own = lastWord(true).message();
    boolean joined = !preambles.isEmpty() && squeezed(said).equals(preambles + squeezed(own));
    boolean verbatim = own != null && source.seen().output().stringValue("").equals(own.text());
    return joined || verbatim || source.seen().output().equals(MessageHistory.asJson(own))
        ? own
        : said;
  }

  private String preambles() {
    Deque<String> said = new ArrayDeque<>();

    for (SpanNode work : voices) {
      String words = work.is(Activity.MODEL) ? squeezed(MessageHistory.preamble(work)) : "";
      // The spans of one model call follow one another, and may each hold its words.
      if (!words.isEmpty() && !words.equals(said.peekFirst())) {
        said.addFirst(words);
      }
    }
    return String.join("", said);
  }

  private static String squeezed(@Nullable Message message) {
    String text = message == null ? null : message.text();
    return text == null ? "" : WHITE_SPACE.matcher(text).replaceAll("");
  }

  private boolean isUsers(@Nullable Message asked) {
    Message user = user();
    return (asked == null || user == null)
        ? Objects.equals(asked, user)
        : Objects.equals(asked.text(), user.text());
  }

  private static boolean hasMedia(Message message) {
    return !message.parts().stream().allMatch(Part.Text.class::isInstance);
  }

  private boolean hasOwnTask(SpanNode work) {
    Message task = work.inSubAgent() ? MessageHistory.asked(work) : null;
    return task != null && !isUsers(task);
  }

  private static boolean hasContent(SpanNode work) {
    return !work.seen().input().isNull() || !work.seen().output().isNull();
  }
}
