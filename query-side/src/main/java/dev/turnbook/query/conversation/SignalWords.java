package dev.turnbook.query.conversation;

import dev.turnbook.query.signals.SignalKind;

/** What people are told of a kind of signal: a plain name, and its meaning in one line. */
public record SignalWords(String name, String meaning) {
  public static SignalWords of(SignalKind kind) {
    return switch (kind) {
      case TOOL_ERROR -> new SignalWords("Tool error", "A tool call failed.");
      case REPEATED_CALL ->
          new SignalWords("Repeated call", "The agent made the same tool call again.");
      case LOOP -> new SignalWords("Loop", "The agent did the same thing over and over.");
      case NO_REPLY -> new SignalWords("No reply", "The user got no answer.");
      case HAND_OFF -> new SignalWords("Hand-off", "The agent passed the user to a person.");
      case UNSUPPORTED_VALUE ->
          new SignalWords(
              "Value with no source",
              "The agent used an id or a code that no user, instruction or tool gave.");
      case USER_REPEATED ->
          new SignalWords("User repeats", "The user had to say the same thing again.");
      case USER_CORRECTED ->
          new SignalWords("User corrects", "The user put right something that was said.");
      case UNBACKED_CLAIM ->
          new SignalWords(
              "Claim with no action", "The agent said that it did something, and no tool did it.");
      case DEAD_AIR -> new SignalWords("Dead air", "The caller waited long in silence.");
      case INTERRUPTIONS ->
          new SignalWords("Interruptions", "The caller cut the agent off again and again.");
      case LOW_CONFIDENCE ->
          new SignalWords("Hard to hear", "Speech recognition was unsure of the caller's words.");
    };
  }
}
