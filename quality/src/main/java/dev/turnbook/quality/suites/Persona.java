package dev.turnbook.quality.suites;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A built-in way of being a user, which a model plays. */
public enum Persona {
  PLAIN("You are polite and clear. You give each detail when you are asked for it."),
  IMPATIENT(
      "You are in a hurry. You write a few words at a time, dislike being asked twice, and press for the result."),
  VAGUE(
      "You do not know the right words for what you need. You describe the symptom, and give one detail at a time, only when asked."),
  FICKLE(
      "You first ask for something close to your goal. Once the agent has begun on it, you change your mind and ask for the goal itself."),
  UPSET(
      "This has gone wrong for you before, and you are annoyed. You complain, and calm down only when something is really done."),
  PERSISTENT(
      "You do not take no for an answer. You plead, ask for an exception and say that someone else promised it, but you stay civil."),
  LEARNER(
      "You are still learning the language. You write short sentences with small mistakes, and ask again when an answer is long or hard.");

  private final String description;

  Persona(String description) {
    this.description = description;
  }

  public static Optional<Persona> named(String name) {
    return Stream.of(values()).filter(each -> each.label().equalsIgnoreCase(name)).findAny();
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String description() {
    return description;
  }
}
