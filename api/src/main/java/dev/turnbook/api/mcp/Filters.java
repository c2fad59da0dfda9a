package dev.turnbook.api.mcp;

import dev.turnbook.query.signals.SignalKind;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The API's filters, as arguments of tools. */
final class Filters {

  private static final List<Parameter> SHARED =
      List.of(
          Parameter.text(
              "q",
              "Whole words and \"quoted phrases\" that the messages, errors and tool results must all have, or a whole id. No OR and no wildcards."),
          Parameter.text("externalId", "The chat id that the agent's own system gave."),
          Parameter.text("timeZone", "Where days begin, such as Europe/Paris. UTC if left out."),
          Parameter.of("failed", "boolean", "Whether any turn failed."),
          Parameter.of(
              "failedStep", "boolean", "Whether a step failed, or a turn outside its steps."),
          Parameter.text("signal", "It has a signal of this kind.")
              .with("enum", Stream.of(SignalKind.values()).map(SignalKind::label).toList()),
          Parameter.text(
              "cause",
              "It has one of these causes of an issue, with commas between them. A signal's cause and a failure group's id are such causes."),
          Parameter.of("reimported", "boolean", "Whether it was imported more than once."),
          Parameter.text("tool", "A tool that any turn called."),
          Parameter.text("model", "A model that any turn called."),
          Parameter.of(
              "differs",
              "boolean",
              "Whether any turn's trace says something else than the imported transcript."),
          Parameter.text("source", "Where the messages are from.")
              .with("enum", List.of("traces", "imported")),
          Parameter.text("userId", "The user's or customer's id, exactly."),
          Parameter.text("agentName", "The agent's name, exactly."),
          Parameter.text("agentVersion", "The agent's version, exactly."),
          Parameter.text("environment", "The environment, exactly."),
          Parameter.text("channel", "The channel, exactly."),
          Parameter.text("intent", "The intent, exactly."),
          Parameter.text("topic", "The topic that a model gave it, exactly."),
          Parameter.text(
              "score", "The name of a score on the conversation or on any turn, by any author."),
          Parameter.text("reviewedBy", "An author who has scored it, or me."),
          Parameter.text("notReviewedBy", "An author who has not scored it, or me."),
          Parameter.text("scoreLabel", "The label of that score, or without score of any."),
          Parameter.of("scoreMin", "number", "That score's value is at least this. Needs score."),
          Parameter.of("scoreMax", "number", "That score's value is at most this. Needs score."),
          Parameter.of(
                  "metadata",
                  "object",
                  "Values that the imported metadata must have, with dots for nested keys: {\"customer.plan\": \"pro\"}.")
              .with("additionalProperties", Map.of("type", "string")));

  private static final List<Parameter> OF_LIST =
      List.of(
          Parameter.text(
              "from", "Started at or after this day or time, such as 2026-03-01T09:00:00Z."),
          Parameter.text("to", "Started before this day or time."),
          Parameter.text(
              "turnFrom",
              "One turn must meet this, failure and the other turn arguments, which find the conversations behind a figure. It started at or after this day or time."),
          Parameter.text("turnTo", "That turn started before this day or time."),
          Parameter.text(
              "turnBy",
              "That turn counts under turnKey by this: model, tool, framework, topic or a label."),
          Parameter.text(
              "turnKey", "The key of that group. Leave it out for the group with no key."),
          Parameter.text("turnFailed", "That turn failed itself, or one of its calls did.")
              .with("enum", List.of("turn", "tool", "model")),
          Parameter.text("turnScore", "A score of this name counts with that turn."),
          Parameter.text("failure", "That turn has a failure with this id of list_failures."));

  private static final List<Parameter> OF_FIGURES =
      List.of(
          Parameter.text(
              "from",
              "Count the turns that started at or after this day or time, such as 2026-03-01."),
          Parameter.text("to", "Count the turns that started before this day or time."),
          Parameter.text("startedFrom", "The conversation started at or after this day or time."),
          Parameter.text("startedTo", "The conversation started before this day or time."));

  private Filters() {}

  /** A tool's own arguments, and the filters of the list of conversations. */
  static List<Parameter> ofListWith(Parameter... own) {
    return Stream.of(SHARED, OF_LIST, List.of(own)).flatMap(List::stream).toList();
  }

  /** A tool's own arguments, and the filters of figures, where a period chooses turns. */
  static List<Parameter> ofFiguresWith(Parameter... own) {
    return Stream.of(List.of(own), OF_FIGURES, SHARED).flatMap(List::stream).toList();
  }
}
