package dev.turnbook.webapp.audit;

import com.google.common.base.CaseFormat;
import com.google.common.collect.Sets;
import dev.turnbook.application.changes.SettingChange;
import dev.turnbook.shared.event.SettingSubject;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Puts a change of settings into words. */
public final class ChangeWords {
  private static final List<String> NAMING_FIELDS =
      List.of("name", "email", "group", "model", "receiver");

  /** The fields whose own names would say too little. */
  private static final Map<String, String> LABELS =
      Map.of(
          "detect", "What is masked",
          "traceDays", "Days that traces are kept",
          "transcriptDays", "Days that transcripts are kept",
          "attributes", "Attributes that expire early",
          "baseUrl", "Address",
          "minTurns", "Fewest turns",
          "regexHash", "Hash of the pattern");

  private ChangeWords() {}

  /** One part of a setting. A side that lacks it is null. */
  public record Field(String label, @Nullable Value before, @Nullable Value after) {}

  /** {@code time} is present where the text is one. */
  public record Value(String text, @Nullable Instant time) {}

  public static String title(SettingSubject subject) {
    return StringUtils.capitalize(subject.label());
  }

  public static String summary(SettingChange change) {
    String name = name(change);
    return switch (change.subject()) {
      case KEYS -> "Key" + name + verb(change, "made", "revoked");
      case MEMBERS -> "Member" + name + verb(change, "added", "removed");
      case MASKING -> "Masking" + verb(change, "turned on", "turned off");
      case RETENTION -> "Retention" + verb(change, "limited", "set to keep everything");
      case INTEGRATIONS -> "Integration" + name + verb(change, "added", "removed");
      case JUDGES -> "Judge" + name + verb(change, "added", "deleted");
      case PERSONAS -> "Model for personas" + verb(change, "chosen", "removed");
      case LABELS -> "Label set" + name + verb(change, "added", "removed");
      case PRICES ->
          name.isEmpty()
              ? "Price list" + verb(change, "imported", "removed")
              : "Price of" + name + verb(change, "set", "removed");
      case ALERTS -> "Alert rule" + name + verb(change, "added", "removed");
      case ISSUES -> "Decision on issue " + change.id() + verb(change, "made", "taken back");
      case SUBSCRIPTIONS -> "Subscription for" + name + verb(change, "added", "removed");
    };
  }

  /** The parts that differ. */
  public static List<Field> fields(SettingChange change) {
    Map<String, Value> before = values(change.before());
    Map<String, Value> after = values(change.after());
    return Sets.union(before.keySet(), after.keySet()).stream()
        .map(label -> new Field(label, before.get(label), after.get(label)))
        .filter(field -> !Objects.equals(field.before(), field.after()))
        .toList();
  }

  private static String verb(SettingChange change, String added, String removed) {
    return switch (change.action()) {
      case ADDED -> ' ' + added;
      case CHANGED -> " changed";
      case REMOVED -> ' ' + removed;
    };
  }

  /** In quotes and after a space, or empty for a setting that has no name. */
  private static String name(SettingChange change) {
    ObjectNode setting = change.after() != null ? change.after() : change.before();
    return Stream.ofNullable(setting)
        .flatMap(found -> NAMING_FIELDS.stream().map(found::path))
        .filter(JsonNode::isString)
        .findFirst()
        .map(name -> " “" + name.asString() + '”')
        .orElse("");
  }

  private static Map<String, Value> values(@Nullable ObjectNode setting) {
    Map<String, Value> values = new LinkedHashMap<>();
    if (setting != null) {
      setting.forEachEntry(
          (field, value) -> {
            String text = text(value);
            if (!text.isEmpty()) {
              values.put(label(field), new Value(text, field.endsWith("At") ? time(text) : null));
            }
          });
    }
    return values;
  }

  private static String text(JsonNode value) {
    if (value.isArray()) {
      return value.valueStream().map(ChangeWords::text).collect(Collectors.joining(", "));
    }
    if (value.isObject()) {
      return value
          .propertyStream()
          .filter(part -> !part.getValue().isNull())
          .map(part -> label(part.getKey()).toLowerCase(Locale.ROOT) + ": " + text(part.getValue()))
          .collect(Collectors.joining("; "));
    }
    if (value.isBoolean()) {
      return value.asBoolean() ? "yes" : "no";
    }
    return value.isNull() ? "" : value.asString();
  }

  private static String label(String field) {
    String words = CaseFormat.LOWER_CAMEL.to(CaseFormat.LOWER_UNDERSCORE, field).replace('_', ' ');
    return LABELS.getOrDefault(field, StringUtils.capitalize(words));
  }

  private static @Nullable Instant time(String text) {
    try {
      return Instant.parse(text);
    } catch (DateTimeException e) {
      return null;
    }
  }
}
