package dev.turnbook.quality.review;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.turnbook.command.http.body.JsonBody;
import dev.turnbook.command.score.ScoreBody;
import dev.turnbook.shared.failure.Refusal;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The choices that reviewers have for one question. A choice is given as a score of this name. */
public record LabelSet(String name, List<Choice> choices) {
  static final int MAX_CHOICES = 20;

  /** In force while a workspace has no sets of its own. */
  static final LabelSet DEFAULT =
      new LabelSet(
          "verdict",
          List.of(new Choice("good", 1.0), new Choice("bad", 0.0), new Choice("unsure", null)));

  /** A score's label, and its value if it has one. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Choice(String label, @Nullable Double value) {}

  /** Reads {@code name} and {@code choices}, or refuses them with the cause. */
  public static LabelSet read(JsonBody body) {
    String name = ScoreBody.name(body, "name");
    List<Choice> choices =
        body.objects("choices", "label", "value").stream()
            .map(
                choice ->
                    new Choice(
                        ScoreBody.name(choice, "label"),
                        choice.has("value") ? choice.number("value") : null))
            .toList();
    if (choices.isEmpty() || choices.size() > MAX_CHOICES) {
      throw Refusal.invalid(
          "choices must have 1 to %d labels in the set %s"
              .formatted(MAX_CHOICES, Refusal.quote(name)));
    }
    requireDistinct("choices has the label", choices.stream().map(Choice::label));
    return new LabelSet(name, choices);
  }

  static void requireDistinct(String what, Stream<String> names) {
    Set<String> seen = new HashSet<>();
    for (String name : names.toList()) {
      if (!seen.add(name)) {
        throw Refusal.invalid("%s %s twice".formatted(what, Refusal.quote(name)));
      }
    }
  }
}
