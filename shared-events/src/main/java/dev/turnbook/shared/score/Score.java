package dev.turnbook.shared.score;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A judgement of a conversation, a turn, a step or an imported message. The API serves this record,
 * and its JSON is a stored format.
 *
 * @param spanId the span that is judged
 * @param turnIndex which of the trace's turns is judged, from 0
 * @param messageIndex which imported message is judged; a payload has a {@link MessagePin} instead
 * @param earlierMessage in place of {@code messageIndex}, once that message has changed or gone
 * @param author the name of the actor who posted the score; absent on a score from a trace, and in
 *     a payload, whose event names the actor
 * @param judgedVersion of a judge's score: the version of the conversation that the model read
 * @param stale of a judge's score: whether more was said or done since. A payload does not say.
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Score(
    String name,
    @Nullable Double value,
    @Nullable String label,
    @Nullable String explanation,
    Source source,
    @Nullable String traceId,
    @Nullable String spanId,
    @Nullable Integer turnIndex,
    @Nullable Integer messageIndex,
    Target.@Nullable EarlierMessage earlierMessage,
    @Nullable String author,
    @Nullable Long judgedVersion,
    @Nullable List<Evidence> evidence,
    @Nullable Judging judge,
    @Nullable Boolean stale) {
  public static final String PASS = "pass";
  public static final String FAIL = "fail";
  public static final String NOT_APPLICABLE = "not-applicable";

  /** A score's name and target. An author has at most one score of a subject. */
  public record Subject(String name, Target target) {}

  /** Whether the score was found in a trace, posted to the API, or given by a model. */
  public enum Source {
    TRACE,
    API,
    JUDGE;

    @JsonValue
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A score without an author. */
  public Score(
      String name,
      @Nullable Double value,
      @Nullable String label,
      @Nullable String explanation,
      Source source,
      @Nullable String traceId,
      @Nullable String spanId,
      @Nullable Integer turnIndex) {
    this(
        name,
        value,
        label,
        explanation,
        source,
        traceId,
        spanId,
        turnIndex,
        null,
        null,
        null,
        null,
        null,
        null,
        null);
  }

  /** A judge's score of a whole conversation. */
  public static Score verdict(
      String name,
      @Nullable Double value,
      String label,
      @Nullable String explanation,
      long judgedVersion,
      List<Evidence> evidence,
      Judging judge) {
    return new Score(
        name,
        value,
        label,
        explanation,
        Source.JUDGE,
        null,
        null,
        null,
        null,
        null,
        null,
        judgedVersion,
        evidence,
        judge,
        null);
  }

  public Score by(String poster) {
    return with(target(), poster);
  }

  public Score on(Target target) {
    return with(target, author);
  }

  public Target target() {
    return new Target(traceId, spanId, turnIndex, messageIndex, earlierMessage);
  }

  public Subject subject() {
    return new Subject(name, target());
  }

  /** Whether its label is pass, fail or not-applicable, and so no model's own words. */
  public boolean hasFixedLabel() {
    return PASS.equals(label) || FAIL.equals(label) || NOT_APPLICABLE.equals(label);
  }

  /** A verdict with what its model wrote masked. Its quotes are of stored text already. */
  public Score masked(UnaryOperator<String> mask) {
    return withWords(
        label == null || hasFixedLabel() ? label : mask.apply(label),
        explanation == null ? null : mask.apply(explanation),
        evidence,
        stale);
  }

  /** A verdict without its quotes and its explanation. */
  public Score withoutWords() {
    return withWords(label, null, null, stale);
  }

  /** A verdict as of its conversation's last activity. Any other score is left as it is. */
  public Score asOfActivity(long version) {
    return judgedVersion == null
        ? this
        : withWords(label, explanation, evidence, judgedVersion < version);
  }

  /** Whether this is the score that an author gave a subject. A name makes nobody a judge. */
  public boolean isOf(String poster, Subject subject) {
    return source != Source.JUDGE && poster.equals(author) && subject.equals(subject());
  }

  private Score withWords(
      @Nullable String newLabel,
      @Nullable String newExplanation,
      @Nullable List<Evidence> quotes,
      @Nullable Boolean isStale) {
    return new Score(
        name,
        value,
        newLabel,
        newExplanation,
        source,
        traceId,
        spanId,
        turnIndex,
        messageIndex,
        earlierMessage,
        author,
        judgedVersion,
        quotes,
        judge,
        isStale);
  }

  private Score with(Target target, @Nullable String poster) {
    return new Score(
        name,
        value,
        label,
        explanation,
        source,
        target.traceId(),
        target.spanId(),
        target.turnIndex(),
        target.messageIndex(),
        target.earlierMessage(),
        poster,
        judgedVersion,
        evidence,
        judge,
        stale);
  }
}
