package dev.turnbook.query.projection;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.query.readmodel.Activity;
import dev.turnbook.query.readmodel.ChatDocument;
import dev.turnbook.query.readmodel.ChatScores;
import dev.turnbook.query.readmodel.DocumentRows;
import dev.turnbook.query.readmodel.RowJson;
import dev.turnbook.shared.event.ConversationEvent;
import dev.turnbook.shared.event.ConversationEvent.PayloadsRedacted;
import dev.turnbook.shared.payload.PayloadRef;
import dev.turnbook.shared.payload.PayloadSource;
import dev.turnbook.shared.score.MessagePin;
import dev.turnbook.shared.score.Score;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Follows one chat's scores through a run of events. */
final class ScoreUpdates {
  private final List<ConversationEvent.ScoreRecorded> newPosts = new ArrayList<>();
  private final Set<Long> withdrawn = new HashSet<>();
  private final Map<String, List<Score>> traced;
  private final List<ChatScores.Posted> posted;
  private final int storedComments;
  private boolean changed;

  ScoreUpdates(ChatScores stored) {
    traced = new TreeMap<>(stored.traced());
    posted = new ArrayList<>(stored.posted());
    storedComments = stored.comments();
  }

  void post(ConversationEvent.ScoreRecorded post) {
    newPosts.add(post);
  }

  void withdraw(PayloadRef score) {
    withdrawn.add(score.id());
  }

  void redact(PayloadsRedacted redaction) {
    Set<Long> deleted = new HashSet<>(redaction.payloads());
    PayloadRef rest = redaction.replacement();
    if (rest != null && redaction.reason() == PayloadsRedacted.Reason.EVIDENCE_EXPIRED) {
      newPosts.replaceAll(
          post ->
              deleted.contains(post.score().id())
                  ? new ConversationEvent.ScoreRecorded(post.stamp(), rest, null, false)
                  : post);
      revise(
          each ->
              deleted.contains(each.payload())
                  ? new ChatScores.Posted(rest.id(), each.score().withoutWords(), null, each.at())
                  : each);
    }
    newPosts.removeIf(post -> deleted.contains(post.score().id()));
    changed |= posted.removeIf(earlier -> deleted.contains(earlier.payload()));
  }

  void replaceOfTrace(String traceId, List<Score> now) {
    List<Score> old = now.isEmpty() ? traced.remove(traceId) : traced.put(traceId, now);
    changed |= !now.equals(requireNonNullElse(old, List.<Score>of()));
  }

  /** Takes the verdict of a judge, which has at most one in force. */
  Instant recordedAt(Score verdict) {
    return posted.stream()
        .filter(each -> Objects.equals(each.score().judge(), verdict.judge()))
        .findFirst()
        .orElseThrow()
        .at();
  }

  boolean changed() {
    return changed;
  }

  /** Returns the scores in force. A verdict from before {@code activity} is stale. */
  List<Score> save(
      DocumentRows.Editor rows,
      String conversation,
      PayloadSource content,
      PinnedMessages messages,
      int comments,
      Activity activity) {
    newPosts.forEach(post -> putInForce(post, content));
    // Last, because a score that was posted and withdrawn in one run still replaced an earlier one.
    changed |= posted.removeIf(each -> withdrawn.contains(each.payload()));
    if (!newPosts.isEmpty() || messages.changed()) {
      revise(each -> placed(each, messages));
    }
    revise(
        each ->
            new ChatScores.Posted(
                each.payload(),
                each.score().asOfActivity(activity.version()),
                each.pin(),
                each.at()));
    ChatScores scores = new ChatScores(traced, posted, comments);
    if (changed || comments != storedComments) {
      rows.saveDocument(conversation, ChatDocument.SCORES, RowJson.write(scores));
    }
    return scores.all();
  }

  private void revise(UnaryOperator<ChatScores.Posted> revision) {
    List<ChatScores.Posted> before = List.copyOf(posted);
    posted.replaceAll(revision);
    changed |= !posted.equals(before);
  }

  /** Only a judge replaces a judge's score, since a key or a person may take any name. */
  private void putInForce(ConversationEvent.ScoreRecorded post, PayloadSource content) {
    long payload = post.score().id();
    String author = post.stamp().actor().name();
    var pinned = MessagePin.Pinned.read(content.payload(payload), Score.class);
    var now =
        new ChatScores.Posted(
            payload, pinned.content().by(author), pinned.pin(), post.stamp().at());
    posted.removeIf(
        earlier ->
            haveSameSubject(earlier, now)
                && earlier.score().source() == now.score().source()
                && (post.replacesAnyAuthor() || author.equals(earlier.score().author())));
    posted.add(now);
    changed = true;
  }

  /** Pins decide for messages, so the outcome is the same whatever the transcript is by now. */
  private static boolean haveSameSubject(ChatScores.Posted one, ChatScores.Posted other) {
    return one.score().name().equals(other.score().name())
        && MessagePin.same(one.pin(), other.pin())
        && (one.pin() != null || one.score().target().equals(other.score().target()));
  }

  private static ChatScores.Posted placed(ChatScores.Posted posted, PinnedMessages messages) {
    MessagePin pin = posted.pin();
    return pin == null
        ? posted
        : new ChatScores.Posted(
            posted.payload(), posted.score().on(messages.targetOf(pin)), pin, posted.at());
  }
}
