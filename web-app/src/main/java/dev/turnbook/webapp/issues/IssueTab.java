package dev.turnbook.webapp.issues;

import com.google.common.collect.ImmutableSet;
import dev.turnbook.quality.issues.IssueQueries;
import dev.turnbook.quality.issues.IssueState;
import java.util.Locale;
import java.util.Set;
import org.springframework.util.StringUtils;

/** A tab of the list of issues. */
public enum IssueTab {
  UNRESOLVED(IssueState.REGRESSED, IssueState.OPEN, IssueState.ACKNOWLEDGED),
  REGRESSED(IssueState.REGRESSED),
  ACKNOWLEDGED(IssueState.ACKNOWLEDGED),
  RESOLVED(IssueState.RESOLVED),
  IGNORED(IssueState.IGNORED),
  ALL(IssueState.values());

  private final ImmutableSet<IssueState> states;

  IssueTab(IssueState... states) {
    this.states = ImmutableSet.copyOf(states);
  }

  /** Its value of the parameter {@code state}. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String title() {
    return StringUtils.capitalize(key());
  }

  public long countIn(IssueQueries.Listed listed) {
    return states.stream()
        .mapToLong(state -> listed.counts().getOrDefault(state.label(), 0L))
        .sum();
  }

  Set<IssueState> states() {
    return states;
  }
}
