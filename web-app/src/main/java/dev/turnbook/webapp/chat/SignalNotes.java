package dev.turnbook.webapp.chat;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.query.conversation.SignalView;
import dev.turnbook.query.conversation.SignalWords;
import dev.turnbook.query.conversation.TurnProblem;
import dev.turnbook.query.signals.SignalKind;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/**
 * What an entry says of its signals, and which parts of its messages it marks.
 *
 * @param marked the {@link ValueFormatter.Said#key}s of the parts that signals point at
 * @param values the ids and codes that have no source, with spaces between them
 */
public record SignalNotes(List<Note> notes, Set<Integer> marked, String values) {
  public static final SignalNotes NONE = new SignalNotes(List.of(), Set.of(), "");

  private static final Pattern WORD = Pattern.compile("[\\w-]+");

  /** A signal in words. */
  public record Note(SignalWords kind, String text) {}

  /**
   * Takes the entry's own signals, and those of the whole page, which may point into this entry.
   * {@code firstMessage} is the index by which signals know the first of the {@code messages}.
   */
  static SignalNotes of(
      List<SignalView> own,
      List<SignalView> ofPage,
      List<JsonNode> messages,
      int firstMessage,
      boolean turnFailed) {
    Set<Integer> marked = new HashSet<>();
    Set<String> values = new LinkedHashSet<>();
    int key = 0;
    for (int i = 0; i < messages.size(); i++) {
      int parts = messages.get(i).path("parts").size();
      for (SignalView signal : ofPage) {
        if (isAboutMessages(signal.kind()) && signal.messageIndexes().contains(firstMessage + i)) {
          IntStream.range(key, key + parts).forEach(marked::add);
          values.addAll(unsourcedValues(signal));
        }
      }
      key += parts;
    }
    return new SignalNotes(notes(own, turnFailed), marked, String.join(" ", values));
  }

  /** A turn's signals in words, without those that its failure says already. */
  public static List<Note> notes(List<SignalView> signals, boolean turnFailed) {
    return signals.stream()
        .filter(signal -> !turnFailed || !TurnProblem.isSaidByFailedTurn(signal.kind()))
        .map(signal -> new Note(SignalWords.of(signal.kind()), text(signal)))
        .distinct()
        .toList();
  }

  /** A tool's error is marked already, and the others are about a whole turn. */
  private static boolean isAboutMessages(SignalKind kind) {
    return switch (kind) {
      case TOOL_ERROR, NO_REPLY, DEAD_AIR, INTERRUPTIONS -> false;
      case REPEATED_CALL,
          LOOP,
          HAND_OFF,
          UNSUPPORTED_VALUE,
          USER_REPEATED,
          USER_CORRECTED,
          UNBACKED_CLAIM,
          LOW_CONFIDENCE ->
          true;
    };
  }

  /** The page shows a tool's error at its step or result, so the note says only what came of it. */
  private static String text(SignalView signal) {
    Boolean recovered = signal.recovered();
    return recovered == null || signal.kind() != SignalKind.TOOL_ERROR
        ? signal.detail()
        : "The agent %s past the failure of %s."
            .formatted(
                recovered ? "got" : "did not get", requireNonNullElse(signal.subject(), "a tool"));
  }

  /**
   * A signal's detail quotes the value, and its only other word with a digit can be a tool's name.
   */
  private static List<String> unsourcedValues(SignalView signal) {
    return signal.kind() != SignalKind.UNSUPPORTED_VALUE
        ? List.of()
        : WORD.matcher(signal.detail().replace(requireNonNullElse(signal.subject(), ""), ""))
            .results()
            .map(MatchResult::group)
            .filter(word -> word.chars().anyMatch(Character::isDigit))
            .toList();
  }
}
