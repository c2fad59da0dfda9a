package dev.turnbook.quality.issues;

import com.google.common.base.Strings;
import dev.turnbook.query.figures.facts.FailureCause;
import dev.turnbook.query.signals.SignalKind;

/** The titles that Turnbook gives to causes. */
final class IssueTitles {
  static final String GONE = "No conversation of this issue is left";

  private IssueTitles() {}

  static String ofFailure(FailureCause cause) {
    String error =
        Strings.nullToEmpty(cause.pattern()).replaceFirst("(?i)^error: ", "").replace("<*>", "…");
    return failing(cause) + " fails" + (error.isBlank() ? " without an error text" : ": " + error);
  }

  static String ofVerdict(String judge) {
    return "Failed by the judge " + judge;
  }

  /** The subject is a tool's name, or empty where the signal is about no tool. */
  static String ofSignal(SignalKind kind, String subject) {
    String tool = subject.isEmpty() ? "A tool" : subject;
    return switch (kind) {
      case TOOL_ERROR -> tool + " returns an error";
      case REPEATED_CALL -> tool + " is called again with the same arguments";
      case LOOP ->
          subject.isEmpty()
              ? "The agent keeps giving the same reply"
              : tool + " is called in a loop";
      case NO_REPLY -> "The user gets no reply";
      case HAND_OFF -> "The agent hands over to a person";
      case UNSUPPORTED_VALUE ->
          (subject.isEmpty() ? "A reply has" : subject + " is called with")
              + " an id or code that nobody gave";
      case USER_REPEATED -> "The user has to say the same again";
      case USER_CORRECTED -> "The user corrects the agent";
      case UNBACKED_CLAIM -> "The agent claims an action that no tool performed";
      case DEAD_AIR -> "The caller waits in silence";
      case INTERRUPTIONS -> "The caller keeps interrupting the agent";
      case LOW_CONFIDENCE -> "The caller's speech is recognised with low confidence";
    };
  }

  private static String failing(FailureCause cause) {
    String name = cause.name();
    return switch (cause.kind()) {
      case FailureCause.TURN -> "A turn" + unlessEmpty(" of ", name);
      case "tool" -> name.isEmpty() ? "A tool" : name;
      case "llm" -> "The model" + unlessEmpty(" ", name);
      case "retrieval" -> "The retrieval" + unlessEmpty(" ", name);
      case "guardrail" -> "The guardrail" + unlessEmpty(" ", name);
      case "stt" -> "Speech recognition" + unlessEmpty(" by ", name);
      case "tts" -> "Speech synthesis" + unlessEmpty(" by ", name);
      default -> "The step" + unlessEmpty(" ", name);
    };
  }

  private static String unlessEmpty(String lead, String name) {
    return name.isEmpty() ? "" : lead + name;
  }
}
