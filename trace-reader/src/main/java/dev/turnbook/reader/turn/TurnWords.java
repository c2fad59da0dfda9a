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

  private final int modelCallCount;
  private final Question question;
  private final List<SpanNode> userFacingSpans;
  private final Reply reply;

  TurnWords(ObservedTrace trace) {
    this.modelCallCount = trace.userFacingModelCalls();
    this.question = Question.of(trace);
    this.userFacingSpans =
        trace.latestFirst(node -> !node.isInternal() && !hasOwnTask(node)).stream()
            .filter(node -> !node.inSubAgent() || isUsersMessage(MessageHistory.userMessage(node)))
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
    for (SpanNode node : userFacingSpans) {
      Message asked = node.is(Activity.MODEL) ? MessageHistory.userMessage(node) : null;
      if (asked != null && hasMedia(asked) && isUsersMessage(asked)) {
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
  List<SpanNode> userFacingSpans() {
    return userFacingSpans;
  }

  /** The span with the turn's earliest history: the first model call that has one, if any. */
  @Nullable SpanNode earliestHistory() {
    for (int i = userFacingSpans.size() - 1; i >= 0; i--) {
      SpanNode node = userFacingSpans.get(i);
      if (node.is(Activity.MODEL) && !node.observation().inputMessages().isEmpty()) {
        return node;
      }
    }
    return question.source();
  }

  /** The text of the command to resume that the run was given, or null if it was given none. */
  @Nullable String resumption() {
    for (SpanNode node : userFacingSpans) {
      String text = node.wrapsTurn(modelCallCount) ? node.observation().resumption() : null;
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
    if (answerer == null || !asker.contains(answerer)) {
      SpanNode last =
          answerer != null && MessageHistory.userMessage(answerer) != null
              ? answerer
              : latestReply(true).source();
      Message other =
          last == null || asker.contains(last) ? null : MessageHistory.userMessage(last);
      if (other != null && !isUsersMessage(other)) {
        return true;
      }
    }
    if (modelCallCount < 2) {
      return false;
    }
    ExchangeTracker exchanges = new ExchangeTracker();
    return userFacingSpans.stream()
        .filter(node -> node.is(Activity.MODEL))
        .sorted(Comparator.comparingInt(SpanNode::position))
        .anyMatch(node -> exchanges.beginsAnother(List.of(node)));
  }

  private Reply findReply() {
    Reply wrapperReply = fromWrapper();
    Reply found = wrapperReply != null ? wrapperReply : latestReply(false);
    SpanNode source = found.source();
    if (found.message() == null && user() != null) {
      List<SpanNode> wrappers =
          userFacingSpans.stream().filter(node -> node.wrapsTurn(modelCallCount)).toList();
      return new Reply(source, StructuredResult.of(source, wrappers));
    }
    return source != null && !source.isModelCall() && modelCallCount > 0
        ? new Reply(source, preferModelsReply(source, found.message()))
        : found;
  }

  private @Nullable Reply fromWrapper() {
    for (SpanNode node : userFacingSpans) {
      Message said =
          node.wrapsTurn(modelCallCount) && mayReply(node) ? MessageHistory.reply(node) : null;
      if (said != null) {
        return new Reply(node, said);
      }
    }
    return null;
  }

  /**
   * The reply of the latest span that has one. The search stops at the last model call with any
   * content, even if that only asked for a tool.
   */
  private Reply latestReply(boolean onlyModels) {
    for (SpanNode node : userFacingSpans) {
      if (onlyModels ? node.is(Activity.MODEL) : mayReply(node)) {
        Message said = MessageHistory.reply(node);
        if (said != null
            || (node.isModelCall() && node.userFacingModelCalls() == 1 && hasContent(node))) {
          return new Reply(node, said);
        }
      }
    }
    return new Reply(null, null);
  }

  /**
   * A router or a formatter also returns text, so an app's function may give the reply only if it
   * contains a model call or the question.
   */
  private boolean mayReply(SpanNode node) {
    if (node.userFacingModelCalls() > 0 || !node.isAppFunction()) {
      return true;
    }
    return modelCallCount == 0 && (question.source() == null || node.contains(question.source()));
  }

  /**
   * Prefers the model's own reply where the span's output is just that reply: verbatim, parsed as
   * JSON, or with the tool calls' preambles joined to it.
   */
  private @Nullable Message preferModelsReply(SpanNode source, @Nullable Message said) {
    String preambles = preambles();
    if (preambles.isEmpty() && !source.observation().isFreeForm()) {
      return said;
    }
    Message own = latestReply(true).message();
    boolean joined =
        !preambles.isEmpty() && withoutWhiteSpace(said).equals(preambles + withoutWhiteSpace(own));
    boolean verbatim =
        own != null && source.observation().output().stringValue("").equals(own.text());
    return joined || verbatim || source.observation().output().equals(MessageHistory.asJson(own))
        ? own
        : said;
  }

  private String preambles() {
    Deque<String> said = new ArrayDeque<>();

    for (SpanNode node : userFacingSpans) {
      String words =
          node.is(Activity.MODEL) ? withoutWhiteSpace(MessageHistory.preamble(node)) : "";
      // The spans of one model call follow one another, and may each hold its words.
      if (!words.isEmpty() && !words.equals(said.peekFirst())) {
        said.addFirst(words);
      }
    }
    return String.join("", said);
  }

  private static String withoutWhiteSpace(@Nullable Message message) {
    String text = message == null ? null : message.text();
    return text == null ? "" : WHITE_SPACE.matcher(text).replaceAll("");
  }

  private boolean isUsersMessage(@Nullable Message asked) {
    Message user = user();
    return (asked == null || user == null)
        ? Objects.equals(asked, user)
        : Objects.equals(asked.text(), user.text());
  }

  private static boolean hasMedia(Message message) {
    return !message.parts().stream().allMatch(Part.Text.class::isInstance);
  }

  private boolean hasOwnTask(SpanNode node) {
    Message task = node.inSubAgent() ? MessageHistory.userMessage(node) : null;
    return task != null && !isUsersMessage(task);
  }

  private static boolean hasContent(SpanNode node) {
    return !node.observation().input().isNull() || !node.observation().output().isNull();
  }
}
