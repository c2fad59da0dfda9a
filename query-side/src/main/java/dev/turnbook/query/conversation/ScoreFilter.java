package dev.turnbook.query.conversation;

import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ChatScores;
import dev.turnbook.query.readmodel.DocumentRows;
import dev.turnbook.query.readmodel.ScoreFacets;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.score.Score;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one score of a conversation must be, with both bounds inclusive, and who has scored it.
 *
 * @param reviewedBy authors who each have a score anywhere in the conversation
 * @param notReviewedBy authors who have none
 */
public record ScoreFilter(
    @Nullable String name,
    @Nullable String label,
    @Nullable Double min,
    @Nullable Double max,
    List<String> reviewedBy,
    List<String> notReviewedBy) {
  public static final ScoreFilter ANY =
      new ScoreFilter(null, null, null, null, List.of(), List.of());
  private static final String REVIEWED_BY = "reviewedBy";
  private static final String NOT_REVIEWED_BY = "notReviewedBy";

  private static final String NUMBER =
      "-?(\\d{1,30}(\\.\\d{1,30})?|\\.\\d{1,30})([eE][-+]?\\d{1,2})?";

  static ScoreFilter parse(RawParameters raw) {
    Double min = number(raw, "scoreMin");
    Double max = number(raw, "scoreMax");
    if ((min != null || max != null) && raw.text("score").isEmpty()) {
      throw Refusal.invalid("scoreMin and scoreMax need score, the name of the score");
    }
    if (min != null && max != null && min > max) {
      throw Refusal.invalid("scoreMin must not be greater than scoreMax");
    }
    return new ScoreFilter(
        raw.text("score").orElse(null),
        raw.text("scoreLabel").orElse(null),
        min,
        max,
        raw.text(REVIEWED_BY).stream().toList(),
        raw.text(NOT_REVIEWED_BY).stream().toList());
  }

  /** The parameters, with the caller's name where a filter on authors says {@code me}. */
  public static RawParameters askedBy(Caller caller, RawParameters raw) {
    Map<String, String> values = new LinkedHashMap<>(raw.values());
    for (String filter : List.of(REVIEWED_BY, NOT_REVIEWED_BY)) {
      values.computeIfPresent(filter, (key, name) -> author(name, caller));
    }
    return new RawParameters(values);
  }

  /** The author whom a caller means by a name, which may be {@code me}. */
  public static String author(String name, Caller caller) {
    return name.equals("me") ? caller.actor().name() : name;
  }

  public ScoreFilter andReviewedBy(String author) {
    return new ScoreFilter(name, label, min, max, plus(reviewedBy, author), notReviewedBy);
  }

  public ScoreFilter andNotReviewedBy(String author) {
    return new ScoreFilter(name, label, min, max, reviewedBy, plus(notReviewedBy, author));
  }

  /** This filter, without its demand that an author has no score. */
  public ScoreFilter evenIfReviewedBy(String author) {
    List<String> others = notReviewedBy.stream().filter(other -> !other.equals(author)).toList();
    return new ScoreFilter(name, label, min, max, reviewedBy, others);
  }

  /** The facets that a conversation must not have. */
  List<String> excluded(ScoreFacets facet) {
    return notReviewedBy.stream().map(facet::author).toList();
  }

  List<String> facets(ScoreFacets facet) {
    List<String> facets = new ArrayList<>();
    if (label != null) {
      facets.add(facet.label(name, label));
    }
    if (name != null) {
      if (max != null) {
        facet.atMost(name, max).ifPresent(facets::add);
      }
      if (min != null) {
        facet.atLeast(name, min).ifPresent(facets::add);
      }
      facets.add(facet.name(name));
    }
    reviewedBy.forEach(author -> facets.add(facet.author(author)));
    return facets;
  }

  /** The facets only narrow a range down. */
  boolean hasRange() {
    return min != null || max != null;
  }

  /** Checks the score's range, for a header that has this filter's facets. */
  boolean matches(ChatHeader header, DocumentRows rows) {
    return !hasRange() || ChatScores.of(header, rows).all().stream().anyMatch(this::matches);
  }

  private boolean matches(Score score) {
    Double value = score.value();
    return score.name().equals(name)
        && (label == null || label.equals(score.label()))
        && value != null
        && (min == null || value >= min)
        && (max == null || value <= max);
  }

  private static List<String> plus(List<String> authors, String author) {
    return Stream.concat(authors.stream(), Stream.of(author)).toList();
  }

  private static @Nullable Double number(RawParameters raw, String name) {
    return raw.matching(name, NUMBER, "a number, such as 0.5").map(Double::valueOf).orElse(null);
  }
}
