package dev.turnbook.query.figures.facts;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.turnbook.query.price.Prices;
import dev.turnbook.reader.label.Label;
import dev.turnbook.reader.turn.Charge;
import dev.turnbook.shared.score.Judging;
import dev.turnbook.shared.score.Score;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What figures count of a turn, or of something else that happened in a chat. The stored sums are
 * kept right by taking old facts away, so a change in how a fact counts needs a new row format.
 *
 * @param atMillis the turn's start, which decides the period that it counts in
 * @param traceId the first trace that it came from, if any
 * @param millis the turn's duration; absent when it has none
 * @param unread whether the turn has flags or no words
 * @param labels the trace's, else the conversation's
 * @param series those that no other field tells: the conversation's topic, and for {@link
 *     Kind#SCORES} every series in which the conversation counts
 */
public record Fact(
    Kind kind,
    long atMillis,
    @Nullable String traceId,
    @Nullable Long millis,
    boolean failed,
    boolean unread,
    boolean expired,
    Map<Label, String> labels,
    @Nullable String framework,
    List<Call> modelCalls,
    List<Call> toolCalls,
    List<Charge> charges,
    List<Failure> failures,
    List<Scored> scores,
    List<Series> series) {

  /** The same order whichever way the facts of a chat were worked out. */
  public static final Comparator<Fact> ORDER =
      Comparator.comparingLong(Fact::atMillis)
          .thenComparing(fact -> requireNonNullElse(fact.traceId, ""));

  /** What a fact stands for. */
  public enum Kind {
    TURN,
    /** Background work, tool calls that only a transcript shows, or a chat with nothing else. */
    OTHER,
    /** The scores of the conversation as a whole, at the time of its last turn. */
    SCORES
  }

  /**
   * One call of a model or a tool.
   *
   * @param millis absent when the call has no span of its own
   */
  public record Call(String name, @Nullable Long millis, boolean failed) {}

  /**
   * A step that failed, or a turn that failed outside its steps.
   *
   * @param error the start of it, as sent
   */
  public record Failure(
      FailureCause cause,
      Instant at,
      @Nullable String traceId,
      @Nullable String spanId,
      String error) {}

  /**
   * What figures need of a score. A trace's names and labels can be of any length, so they are cut.
   *
   * @param probability the chance with which a judge sampled the chat; 1 for any other score
   * @param failedTurn of a failing verdict, the last turn that the judge read
   */
  public record Scored(
      String name,
      @Nullable Double value,
      @Nullable String label,
      double probability,
      @Nullable JudgedTurn failedTurn) {
    public static List<Scored> of(List<Score> scores) {
      return scores.stream().map(score -> of(score, null)).toList();
    }

    public static Scored of(Score score, @Nullable JudgedTurn failedTurn) {
      String label = score.label();
      Judging judging = score.judge();
      return new Scored(
          GroupKeys.of(score.name()),
          score.value(),
          label == null ? null : GroupKeys.of(label),
          judging == null ? 1 : judging.probability(),
          failedTurn);
    }
  }

  /** Where a failing verdict counts in its issue. */
  public record JudgedTurn(long atMillis, Map<Label, String> labels) {}

  public long slot() {
    return TimeSlots.of(atMillis);
  }

  /** Whether the fact makes its chat count among the conversations of its time and series. */
  @JsonIgnore
  public boolean isActivity() {
    return kind != Kind.SCORES;
  }

  /** The same, with each charge priced by itself. */
  public Fact settledBy(Prices prices) {
    Instant at = Instant.ofEpochMilli(atMillis);
    return with(charges.stream().map(charge -> prices.settle(charge, at)).toList(), series);
  }

  /** The same, of a conversation with this topic. */
  public Fact about(String topic) {
    return with(charges, List.of(new Series(Dimension.TOPIC, GroupKeys.of(topic))));
  }

  private Fact with(List<Charge> otherCharges, List<Series> otherSeries) {
    return new Fact(
        kind,
        atMillis,
        traceId,
        millis,
        failed,
        unread,
        expired,
        labels,
        framework,
        modelCalls,
        toolCalls,
        otherCharges,
        failures,
        scores,
        otherSeries);
  }
}
