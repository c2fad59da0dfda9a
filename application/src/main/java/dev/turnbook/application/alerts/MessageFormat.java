package dev.turnbook.application.alerts;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;

/** What kind of receiver a rule has. */
public enum MessageFormat {
  STANDARD,
  SLACK;

  private static final String SLACK_HOST = "hooks.slack.com";

  /** The format of a rule that names none. */
  static MessageFormat usualFor(String url) {
    return url.startsWith("https://" + SLACK_HOST + '/') ? SLACK : STANDARD;
  }

  @JsonValue
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The hosts that the operator need not list. */
  List<String> ownHosts() {
    return this == SLACK ? List.of(SLACK_HOST) : List.of();
  }
}
