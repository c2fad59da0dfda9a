package dev.turnbook.query.figures.facts;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.label.Label;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A way to divide facts into groups. The order is stored, so new ones go at the end. */
public enum Dimension {
  TOTAL(null),
  MODEL(null),
  TOOL(null),
  FRAMEWORK(null),
  /** Failures by kind, name and wording. */
  FAILURE(null),
  /** Failures by kind and name. */
  FAILING_NAME(null),
  /** The only dimension of the chats in which no words could be read. */
  WORDLESS_FRAMEWORK(null),
  USER_ID(Label.USER_ID),
  AGENT_NAME(Label.AGENT_NAME),
  AGENT_VERSION(Label.AGENT_VERSION),
  ENVIRONMENT(Label.ENVIRONMENT),
  CHANNEL(Label.CHANNEL),
  INTENT(Label.INTENT),
  /** What a model found the conversation to be about. No sender can set it. */
  TOPIC(null);

  private static final List<String> ONLY_NONE = List.of(GroupKeys.NONE);

  private final @Nullable Label label;

  Dimension(@Nullable Label label) {
    this.label = label;
  }

  public static Dimension of(Label label) {
    return Stream.of(values()).filter(each -> each.label == label).findFirst().orElseThrow();
  }

  /** The dimension that {@code by} names. */
  public static Optional<Dimension> named(String field) {
    return Stream.of(values())
        .filter(
            each -> each.label != null || EnumSet.of(MODEL, TOOL, FRAMEWORK, TOPIC).contains(each))
        .filter(each -> each.field().equals(field))
        .findFirst();
  }

  /** Its name in the API. */
  public String field() {
    return label == null ? name().toLowerCase(Locale.ROOT) : label.field();
  }

  /**
   * Whether its sums are stored. Those of each user would be as many as the facts, and those by
   * topic would burden every workspace that has none.
   */
  public boolean isSummed() {
    return this != USER_ID && this != TOPIC;
  }

  public boolean countsFailures() {
    return this == FAILURE || this == FAILING_NAME;
  }

  /** The distinct keys that a fact counts under. */
  public Collection<String> keysOf(Fact fact) {
    if (fact.kind() == Fact.Kind.SCORES || this == TOPIC) {
      List<String> listed =
          fact.series().stream()
              .filter(series -> series.dimension() == this)
              .map(Series::key)
              .toList();
      return (listed.isEmpty() && this == TOPIC) ? ONLY_NONE : listed;
    }
    if (label != null) {
      return List.of(fact.labels().getOrDefault(label, GroupKeys.NONE));
    }
    Set<String> keys = new LinkedHashSet<>();
    switch (this) {
      case MODEL -> {
        fact.modelCalls().forEach(call -> keys.add(call.name()));
        fact.charges().forEach(charge -> keys.add(GroupKeys.of(charge.model())));
      }
      case TOOL -> fact.toolCalls().forEach(call -> keys.add(call.name()));
      case FRAMEWORK, WORDLESS_FRAMEWORK ->
          keys.add(requireNonNullElse(fact.framework(), GroupKeys.NONE));
      case FAILURE, FAILING_NAME -> fact.failures().forEach(failure -> keys.add(keyOf(failure)));
      default -> {}
    }
    return keys.isEmpty() && !countsFailures() ? ONLY_NONE : keys;
  }

  private String keyOf(Fact.Failure failure) {
    return (this == FAILURE ? failure.cause() : failure.cause().withAnyWording()).key();
  }
}
