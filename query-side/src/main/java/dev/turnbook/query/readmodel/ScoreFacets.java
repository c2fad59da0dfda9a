package dev.turnbook.query.readmodel;

import dev.turnbook.shared.score.Score;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The terms that lists find scores by. A facet cannot hold a range, so a value has one for each
 * rung of a ladder that it reaches. That narrows a range down, and the scores themselves decide.
 */
public record ScoreFacets(Facets facet) {
  /** Close together on the usual scales: to 1, to 5, to 10 and to 100. */
  private static final List<Double> RUNGS =
      List.of(0.0, 0.25, 0.5, 0.75, 0.9, 1.0, 2.0, 3.0, 4.0, 5.0, 8.0, 25.0, 50.0, 75.0);

  private static final int MAX_NAMES_AND_LABELS = 500;

  /**
   * A header lists its facets, so past its first pairs of name and label it has an {@link
   * FacetOverflow}.
   */
  public Set<String> of(List<Score> scores) {
    Set<String> facets = new TreeSet<>();
    Set<List<@Nullable String>> pairs = new HashSet<>();
    Set<List<@Nullable Object>> seen = new HashSet<>();
    boolean overflows = false;
    for (Score score : scores) {
      List<@Nullable String> pair = Arrays.asList(score.name(), score.label());
      if (pairs.size() == MAX_NAMES_AND_LABELS && !pairs.contains(pair)) {
        overflows = true;
      } else if (seen.add(Arrays.asList(pair, rungsAround(score.value())))) {
        pairs.add(pair);
        add(score, facets);
      }
    }
    scores.stream()
        .map(Score::author)
        .filter(Objects::nonNull)
        .distinct()
        .forEach(author -> facets.add(author(author)));
    if (overflows) {
      facets.add(new FacetOverflow(facet).ofScores());
    }
    return facets;
  }

  public String name(String name) {
    return facet.of("score", name);
  }

  /** An author's facet is never left out for lack of room, so its absence can be relied on. */
  public String author(String author) {
    return facet.of("scoreAuthor", author);
  }

  /** Without a name, the label of any score. */
  public String label(@Nullable String name, String label) {
    return facet.of(name == null ? "scoreLabel" : "scoreLabel." + name, label);
  }

  /** A facet that every value from this one up has. */
  public Optional<String> atLeast(String name, double min) {
    return RUNGS.stream()
        .filter(rung -> rung <= min)
        .max(Double::compare)
        .map(rung -> reaches(name, rung));
  }

  /** A facet that every value up to this one has. */
  public Optional<String> atMost(String name, double max) {
    return RUNGS.stream()
        .filter(rung -> rung >= max)
        .findFirst()
        .map(rung -> staysWithin(name, rung));
  }

  /** Values that this is equal for have the same facets. */
  private static @Nullable Integer rungsAround(@Nullable Double value) {
    return value == null ? null : Collections.binarySearch(RUNGS, value + 0.0);
  }

  void add(Score score, Set<String> facets) {
    facets.add(name(score.name()));
    if (score.label() != null) {
      facets.add(label(null, score.label()));
      facets.add(label(score.name(), score.label()));
    }
    Double value = score.value();
    if (value != null) {
      RUNGS.stream()
          .filter(rung -> rung <= value)
          .forEach(rung -> facets.add(reaches(score.name(), rung)));
      RUNGS.stream()
          .filter(rung -> rung >= value)
          .forEach(rung -> facets.add(staysWithin(score.name(), rung)));
    }
  }

  private String reaches(String name, double rung) {
    return facet.of("scoreMin." + name, Double.toString(rung));
  }

  private String staysWithin(String name, double rung) {
    return facet.of("scoreMax." + name, Double.toString(rung));
  }
}
