package dev.turnbook.webapp.suites;

import dev.turnbook.quality.runs.Run;
import dev.turnbook.quality.suites.Assertion;
import dev.turnbook.quality.suites.CaseDefinition;
import dev.turnbook.quality.suites.Persona;
import dev.turnbook.quality.suites.SuiteFiles;
import dev.turnbook.query.figures.facts.GroupKeys;
import dev.turnbook.webapp.page.Formats;
import java.util.stream.Collectors;

/** What the pages say of suites and cases. */
public final class SuiteWords {
  private static final int LINE_CHARS = 160;

  private SuiteWords() {}

  /** What kind of case it is, and how long. */
  public static String kind(CaseDefinition definition) {
    String messages = Formats.count(definition.mostMessages(), "message");
    String persona = definition.persona();
    if (persona != null) {
      String who = Persona.named(persona).map(Persona::label).orElse("with its own description");
      return "Persona %s, up to %s".formatted(who, messages);
    }
    return (definition.script() != null ? "Script, " : "Conversation, ") + messages;
  }

  public static String kind(Assertion.Kind kind) {
    return switch (kind) {
      case TOOL_CALLED -> "A tool is called";
      case TOOL_NOT_CALLED -> "A tool is not called";
      case REPLY_CONTAINS -> "A reply contains";
      case NO_SIGNAL -> "There is no signal";
      case JUDGE -> "A judge passes it";
    };
  }

  public static String line(Assertion assertion) {
    return GroupKeys.shortened(assertion.describe(), LINE_CHARS);
  }

  public static String run(Run run) {
    return "Run " + run.number() + (run.label() == null ? "" : ": " + run.label());
  }

  static String loaded(SuiteFiles.Loaded loaded) {
    String done =
        "The suite %s was loaded: %s added, %s changed."
            .formatted(
                loaded.suite().name(),
                Formats.count(loaded.added(), "case"),
                Formats.number(loaded.changed()));
    return loaded.leftOut().isEmpty()
        ? done
        : done
            + loaded.leftOut().stream()
                .map(SuiteFiles.LeftOut::name)
                .collect(
                    Collectors.joining(
                        ", ", " Left out, as the conversation was erased or has expired: ", "."));
  }
}
