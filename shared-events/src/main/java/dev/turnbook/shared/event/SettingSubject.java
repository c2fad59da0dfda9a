package dev.turnbook.shared.event;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** A kind of a workspace's settings. The labels are a stored format. */
public enum SettingSubject {
  KEYS,
  MEMBERS,
  MASKING,
  RETENTION,
  INTEGRATIONS,
  PRICES,
  LABELS,
  ALERTS,
  SUBSCRIPTIONS,
  ISSUES,
  JUDGES,
  PERSONAS;

  @JsonValue
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
