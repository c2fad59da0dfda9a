package dev.turnbook.webapp.issues;

import dev.turnbook.command.provider.integration.Integration;
import dev.turnbook.quality.models.ModelChoice;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.webapp.page.FieldLabels;
import dev.turnbook.webapp.page.PageQuery;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A form that asks a model for something.
 *
 * @param connections the workspace's connections to models
 * @param problem why what was typed was refused
 */
public record ModelForm(List<Integration> connections, PageQuery typed, @Nullable String problem) {
  static ModelChoice choice(PageQuery typed) {
    return new ModelChoice(typed.get("integration"), typed.get("model"));
  }

  /** Only a refusal of the input names fields. */
  public static String explain(Refusal refusal) {
    return (refusal.reason() == Refusal.Reason.INVALID
            ? FieldLabels.explain(
                refusal,
                Map.of(
                    "integration",
                    "Connection",
                    "model",
                    "Model",
                    "maxTokens",
                    "Most tokens",
                    "dailyTokens",
                    "Tokens a day"))
            : refusal.detail())
        + '.';
  }
}
