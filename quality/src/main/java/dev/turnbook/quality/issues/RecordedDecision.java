package dev.turnbook.quality.issues;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.turnbook.application.changes.SettingChange;
import dev.turnbook.shared.event.SettingSubject;
import dev.turnbook.shared.json.Json;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * One decision in an issue's record.
 *
 * @param cause the one that was merged or unmerged, and otherwise the issue's id
 * @param found whether Turnbook only came upon the change, as after a restore
 */
public record RecordedDecision(
    Instant at, String actor, String keyId, Action action, String cause, boolean found) {

  /** What was decided. */
  public enum Action {
    REOPENED,
    ACKNOWLEDGED,
    RESOLVED,
    IGNORED,
    RENAMED,
    TITLE_REMOVED,
    MERGED,
    UNMERGED;

    @JsonValue
    public String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** Whether a change is to the issue itself, or to a cause that joined it or left it. */
  static boolean concerns(SettingChange change, String issue) {
    return change.subject() == SettingSubject.ISSUES
        && (change.id().equals(issue)
            || issue.equals(described(change.before()).mergedInto())
            || issue.equals(described(change.after()).mergedInto()));
  }

  /** One request can change both state and title, and is then two decisions. */
  static Stream<RecordedDecision> of(SettingChange change) {
    return actions(described(change.before()), described(change.after())).stream()
        .map(
            action ->
                new RecordedDecision(
                    change.at(),
                    change.actor(),
                    change.keyId(),
                    action,
                    change.id(),
                    change.found()));
  }

  private static List<Action> actions(
      DecisionStore.Description before, DecisionStore.Description after) {
    if (!Objects.equals(before.mergedInto(), after.mergedInto())) {
      return List.of(after.mergedInto() == null ? Action.UNMERGED : Action.MERGED);
    }
    List<Action> actions = new ArrayList<>();
    if (before.state() != after.state()
        || !Objects.equals(before.resolvedAt(), after.resolvedAt())) {
      actions.add(
          switch (after.state()) {
            case OPEN, REGRESSED -> Action.REOPENED;
            case ACKNOWLEDGED -> Action.ACKNOWLEDGED;
            case RESOLVED -> Action.RESOLVED;
            case IGNORED -> Action.IGNORED;
          });
    }
    if (!Objects.equals(before.renamedAt(), after.renamedAt())) {
      actions.add(after.renamedAt() == null ? Action.TITLE_REMOVED : Action.RENAMED);
    }
    return actions;
  }

  private static DecisionStore.Description described(@Nullable ObjectNode setting) {
    return setting == null
        ? new DecisionStore.Description(IssueState.OPEN, null, null, null)
        : Json.OWN.treeToValue(setting, DecisionStore.Description.class);
  }
}
