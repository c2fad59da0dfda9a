package dev.turnbook.reader.turn;

import dev.turnbook.reader.dialect.Activity;
import dev.turnbook.reader.shape.Utterance;
import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.message.Role;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Follows a trace's spans in time order, and notices when a span's message history shows that the
 * previous exchange (a question and its reply) is finished.
 */
final class ExchangeTracker {
  /** A question with its number in the history, since a user may ask the same thing twice. */
  private record Asked(@Nullable String text, int number) {}

  private final Set<Asked> asked = new HashSet<>();
  private final Set<@Nullable String> questions = new HashSet<>();
  private final Set<String> replies = new HashSet<>();

  /**
   * Whether a span begins a new exchange. The list is that span, then the model calls below it,
   * which may hold a history that the span lacks.
   */
  boolean beginsAnother(List<SpanNode> spans) {
    boolean another = false;
    for (SpanNode node : spans) {
      another |= followsThisExchange(node.observation().inputMessages());
      if (node.is(Activity.MODEL) && !node.observation().inputMessages().isEmpty()) {
        break;
      }
    }
    if (another) {
      asked.clear();
      questions.clear();
      replies.clear();
    }
    spans.forEach(this::note);
    return another;
  }

  private void note(SpanNode node) {
    Asked question = lastAsked(node.observation().inputMessages());
    if (question != null) {
      asked.add(question);
      questions.add(question.text());
    }
    String reply = text(MessageHistory.reply(node));
    if (reply != null) {
      replies.add(reply);
    }
  }

  private boolean followsThisExchange(List<Utterance> history) {
    Asked question = lastAsked(history);
    if (question == null || asked.contains(question)) {
      return false;
    }
    List<Utterance> before = MessageHistory.beforeQuestion(history);
    Utterance answer = before.isEmpty() ? null : before.get(before.size() - 1);
    if (answer == null || !answer.isAnswer()) {
      return false;
    }
    if (replies.contains(text(MessageHistory.words(Role.ASSISTANT, answer.pieces())))) {
      return true;
    }
    // The app may have edited the reply before keeping it, or the span may not hold it.
    Asked earlier = lastAsked(before);
    return earlier != null
        && questions.contains(earlier.text())
        && (replies.isEmpty() || !Objects.equals(earlier.text(), question.text()));
  }

  private static @Nullable Asked lastAsked(List<Utterance> history) {
    Utterance last = null;
    int number = 0;
    for (Utterance message : history) {
      if (message.isQuestion()) {
        last = message;
        number++;
      }
    }
    return last == null
        ? null
        : new Asked(text(MessageHistory.words(Role.USER, last.pieces())), number);
  }

  private static @Nullable String text(@Nullable Message message) {
    String text = message == null ? null : message.text();
    return text == null ? null : text.strip();
  }
}
