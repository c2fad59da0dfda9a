package dev.turnbook.query.conversation;

import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ChatScores;
import dev.turnbook.query.readmodel.DocumentRows;
import dev.turnbook.query.readmodel.ScoreFacets;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.score.Score;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one score of a conversation must be. Both bounds are inclusive. */
public record ScoreFilter(
    @Nullable String name, @Nullable String label, @Nullable Double min, @Nullable Double max) {
  public static final ScoreFilter ANY = new ScoreFilter(null, null, null, null);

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
        raw.text("score").orElse(null), raw.text("scoreLabel").orElse(null), min, max);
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

  private static @Nullable Double number(RawParameters raw, String name) {
    return raw.matching(name, NUMBER, "a number, such as 0.5").map(Double::valueOf).orElse(null);
  }
}
