package dev.turnbook.quality.suites;

import static java.util.Objects.requireNonNull;

import dev.turnbook.application.access.keys.DisplayName;
import dev.turnbook.command.http.body.JsonBody;
import dev.turnbook.query.figures.facts.GroupKeys;
import dev.turnbook.shared.failure.Refusal;
import java.util.Set;

/** The names of suites and cases, and the labels of runs. */
public final class Names {
  public static final int MAX_LENGTH = 100;

  /** In code points, each of which may count twice against the limit. */
  private static final int MADE_LENGTH = 45;

  private Names() {}

  public static String read(JsonBody body, String field) {
    String name = body.text(field, MAX_LENGTH).strip();
    if (DisplayName.hasUnseen(name)) {
      throw Refusal.invalid(body.name(field) + " must be one line, without invisible characters");
    }
    return name;
  }

  /** A name that is not taken. It never quotes a conversation, since it goes into files. */
  static String madeFor(CaseDefinition definition, Set<String> taken) {
    String words =
        definition.conversationId() != null
            ? "Chat "
                + definition
                    .conversationId()
                    .substring(0, Math.min(8, definition.conversationId().length()))
            : definition.script() != null
                ? definition.script().get(0)
                : requireNonNull(definition.goal());
    String line = words.replaceAll("[\\p{C}\\p{Z}]+", " ").strip();
    String base = line.isEmpty() ? "Case" : GroupKeys.shortened(line, MADE_LENGTH);
    String name = base;
    for (int number = 2; taken.contains(name); number++) {
      name = base + " (" + number + ")";
    }
    return name;
  }
}
