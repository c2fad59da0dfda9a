package dev.turnbook.webapp.suites;

import static java.util.Objects.requireNonNull;

import dev.turnbook.quality.suites.CaseDefinition;
import dev.turnbook.quality.suites.CaseRequest;
import dev.turnbook.quality.suites.RecordedMessages;
import dev.turnbook.query.conversation.Window;
import dev.turnbook.query.conversation.WindowAnchor;
import dev.turnbook.query.conversation.WindowReader;
import dev.turnbook.query.figures.facts.GroupKeys;
import dev.turnbook.query.readmodel.MessageSource;
import dev.turnbook.reader.turn.Step;
import dev.turnbook.shared.failure.Refusal;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The conversation of a case, as its page shows it.
 *
 * @param messages the user's, also those that the case does not send
 * @param tools those that the agent called
 * @param loss why the messages can no longer be read, if so
 */
public record ReplayedChat(
    String id, List<String> messages, List<String> tools, @Nullable String loss) {
  private static final int SHOWN_CHARS = 2000;
  private static final int MAX_TOOLS = 100;

  static ReplayedChat read(
      String workspace,
      CaseDefinition definition,
      RecordedMessages recorded,
      WindowReader windows) {
    String id = requireNonNull(definition.conversationId());
    try {
      List<String> messages =
          recorded.of(workspace, CaseDefinition.ofConversation(id, definition.version(), null));
      return new ReplayedChat(
          id,
          messages.stream()
              .limit(CaseRequest.MAX_MESSAGES)
              .map(message -> GroupKeys.shortened(message, SHOWN_CHARS))
              .toList(),
          tools(windows.read(workspace, id, WindowAnchor.FIRST, CaseRequest.MAX_MESSAGES)),
          null);
    } catch (Refusal refusal) {
      if (refusal.reason() == Refusal.Reason.UNAVAILABLE) {
        throw refusal;
      }
      return new ReplayedChat(id, List.of(), List.of(), refusal.detail());
    }
  }

  private static List<String> tools(Window chat) {
    Stream<String> traced =
        chat.turns().stream()
            .flatMap(entry -> requireNonNull(entry.outline()).steps().stream())
            .filter(step -> step.kind() == Step.Kind.TOOL)
            .map(Step::name);
    Stream<String> imported =
        chat.entries().stream()
            .filter(entry -> chat.summary().source() != MessageSource.TRACES)
            .flatMap(entry -> entry.messages().stream())
            .flatMap(message -> message.path("parts").valueStream())
            .filter(part -> part.path("type").asString("").equals("tool_call"))
            .map(part -> part.path("name").asString(""));
    return Stream.concat(traced, imported)
        .filter(name -> !name.isBlank() && name.length() <= SHOWN_CHARS)
        .distinct()
        .limit(MAX_TOOLS)
        .sorted()
        .toList();
  }
}
