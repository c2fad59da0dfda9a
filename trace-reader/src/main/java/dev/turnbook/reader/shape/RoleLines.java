package dev.turnbook.reader.shape;

import dev.turnbook.shared.message.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a prompt whose messages were flattened into lines of {@code role: text}, as OpenLIT,
 * LlamaIndex and LangChain do. A label that could be part of the user's message is left in it.
 */
final class RoleLines {
  private enum Speaker {
    SYSTEM,
    USER,
    ASSISTANT,
    TOOL;

    boolean mayFollow(Speaker previous) {
      return switch (this) {
        case SYSTEM, USER -> previous != USER;
        case ASSISTANT -> true;
        case TOOL -> previous == ASSISTANT || previous == TOOL;
      };
    }
  }

  private record Line(Speaker speaker, int start, int textStart) {}

  private static final Pattern LOWER_CASE =
      Pattern.compile("(?md)^(system|developer|user|human|assistant|ai|tool|function):( |$)");
  private static final Pattern CAPITALISED =
      Pattern.compile("(?md)^(System|User|Human|Assistant|AI|Tool|Function):( |$)");

  private static final Pattern UPPER_CASE =
      Pattern.compile("(?md)^(SYSTEM|USER|HUMAN|ASSISTANT|AI|TOOL|FUNCTION):( |$)");

  private RoleLines() {}

  /**
   * The prompt's messages, without system and tool lines and all that follows the last question.
   * Null for any other text.
   */
  static @Nullable List<Utterance> read(String sent) {
    String prompt = sent.stripLeading(); // Anthropic's text completions begin with an empty line.
    List<Line> lines = lines(prompt);
    boolean isOneMessage = prompt.startsWith("user: ") || prompt.startsWith("Human: ");
    if (lines.size() < (isOneMessage ? 1 : 2)) {
      return null;
    }
    List<Utterance> messages = new ArrayList<>();
    int throughQuestion = 0;
    for (int i = 0; i < lines.size(); i++) {
      Line line = lines.get(i);
      Line next = i + 1 < lines.size() ? lines.get(i + 1) : null;
      String text =
          prompt.substring(line.textStart(), next == null ? prompt.length() : next.start()).strip();
      if (line.speaker() == Speaker.USER) {
        messages.addAll(AppValues.text(text, Role.USER));
        throughQuestion = messages.size();
      } else if (line.speaker() == Speaker.ASSISTANT
          && (next == null || next.speaker() != Speaker.TOOL)) {
        messages.addAll(AppValues.text(text, Role.ASSISTANT));
      }
    }
    return throughQuestion == 0 ? null : List.copyOf(messages.subList(0, throughQuestion));
  }

  /**
   * The labelled lines. Empty unless the prompt begins with a label, whose letter case the others
   * must have too.
   */
  private static List<Line> lines(String prompt) {
    boolean capitalised = isUpperCase(prompt, 0);
    boolean shouted = capitalised && !prompt.startsWith("AI") && isUpperCase(prompt, 1);
    Matcher label = (shouted ? UPPER_CASE : capitalised ? CAPITALISED : LOWER_CASE).matcher(prompt);
    List<Line> lines = new ArrayList<>();
    for (boolean found = label.lookingAt(); found; found = label.find()) {
      Speaker speaker = speaker(label.group(1));
      if (lines.isEmpty() || speaker.mayFollow(lines.get(lines.size() - 1).speaker())) {
        lines.add(new Line(speaker, label.start(), label.end()));
      }
    }
    return lines;
  }

  private static boolean isUpperCase(String text, int index) {
    return index < text.length() && Character.isUpperCase(text.charAt(index));
  }

  private static Speaker speaker(String label) {
    return switch (label.toLowerCase(Locale.ROOT)) {
      case "system", "developer" -> Speaker.SYSTEM;
      case "user", "human" -> Speaker.USER;
      case "tool", "function" -> Speaker.TOOL;
      default -> Speaker.ASSISTANT;
    };
  }
}
