package dev.turnbook.quality.issues;

import dev.turnbook.application.access.keys.DisplayName;
import dev.turnbook.query.parameters.Choices;
import dev.turnbook.shared.failure.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * A checked request to change an issue. A part that is absent stays as it is.
 *
 * @param title empty to go back to the title that Turnbook gives
 */
public record IssueChange(@Nullable IssueState state, @Nullable String title) {
  public static final int MAX_TITLE_LENGTH = 200;

  private static final IssueState[] SETTABLE = {
    IssueState.OPEN, IssueState.ACKNOWLEDGED, IssueState.RESOLVED, IssueState.IGNORED
  };

  public static IssueChange parse(@Nullable String state, @Nullable String title) {
    if (state == null && title == null) {
      throw Refusal.invalid("state or title must be given");
    }
    return new IssueChange(
        state == null ? null : parseState(state), title == null ? null : check(title.strip()));
  }

  private static IssueState parseState(String text) {
    if (text.equalsIgnoreCase(IssueState.REGRESSED.name())) {
      throw Refusal.invalid(
          "state cannot be set to regressed: a resolved issue regresses by occurring again");
    }
    return Choices.parse("state", text, SETTABLE);
  }

  private static String check(String title) {
    if (title.codePointCount(0, title.length()) > MAX_TITLE_LENGTH) {
      throw Refusal.invalid("title must have at most %d characters".formatted(MAX_TITLE_LENGTH));
    }
    // Emoji and several scripts are spelled with the two joiners.
    if (DisplayName.hasUnseen(title.replaceAll("[\\u200C\\u200D]", ""))) {
      throw Refusal.invalid("title must be one line, without control characters or invisible ones");
    }
    return title;
  }
}
