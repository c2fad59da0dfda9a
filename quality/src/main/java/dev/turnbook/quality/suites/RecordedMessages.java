package dev.turnbook.quality.suites;

import static java.util.Objects.requireNonNull;

import dev.turnbook.command.conversation.WriteVisibility;
import dev.turnbook.query.conversation.Window;
import dev.turnbook.query.conversation.WindowAnchor;
import dev.turnbook.query.conversation.WindowReader;
import dev.turnbook.query.readmodel.MessageSource;
import dev.turnbook.reader.turn.TraceTotals;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.message.Role;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Reads the user's messages of the conversation that a case refers to. */
@Component
public record RecordedMessages(WindowReader windows, WriteVisibility visibility) {
  private static final int MAX_ENTRIES = 5 * CaseRequest.MAX_MESSAGES;

  /** Fixes the version and the count, so that the case stays as it is when the chat goes on. */
  CaseDefinition pin(String workspace, CaseDefinition asked) {
    Window window = window(workspace, asked);
    int count = first(window, asked.messages()).size();
    if (count > CaseRequest.MAX_MESSAGES) {
      throw Refusal.invalid(
          "messages must say how many to send, since the conversation has more than %d of the user's"
              .formatted(CaseRequest.MAX_MESSAGES));
    }
    return CaseDefinition.ofConversation(window.summary().id(), window.summary().version(), count)
        .asserting(asked.assertions());
  }

  /** Refuses a conversation that no longer has them. */
  public List<String> of(String workspace, CaseDefinition definition) {
    return first(window(workspace, definition), definition.messages());
  }

  private Window window(String workspace, CaseDefinition definition) {
    String id = requireNonNull(definition.conversationId());
    Long version = definition.version();
    windows.version(workspace, id);
    // The read model may still show words that have just been deleted.
    visibility.makeVisible(id);
    Window now = windows.read(workspace, id, WindowAnchor.FIRST, MAX_ENTRIES);
    return version == null || version == now.summary().version()
        ? now
        : windows.ofVersion(workspace, id, version, WindowAnchor.FIRST, MAX_ENTRIES);
  }

  private static List<String> first(Window window, @Nullable Integer count) {
    if (hasExpired(window)) {
      throw new Refusal(Refusal.Reason.ERASED, "The conversation's words have expired");
    }
    List<String> all =
        window.entries().stream()
            .flatMap(entry -> entry.messages().stream())
            .filter(message -> message.path("role").asString("").equals(Role.USER.label()))
            .map(RecordedMessages::text)
            .filter(text -> !text.isBlank())
            .toList();
    if (all.isEmpty()) {
      throw Refusal.invalid("The conversation has no text that the user sent");
    }
    if (count != null && count > all.size()) {
      throw Refusal.invalid(
          "messages must be at most %d, as the user sent no more".formatted(all.size()));
    }
    return count == null ? all : all.subList(0, count);
  }

  private static boolean hasExpired(Window window) {
    return window.summary().transcriptExpired()
        || (window.summary().source() == MessageSource.TRACES
            && window.turns().stream()
                .anyMatch(
                    entry -> requireNonNull(entry.outline()).flags().contains(TraceTotals.FLAG)));
  }

  private static String text(JsonNode message) {
    return message
        .path("parts")
        .valueStream()
        .filter(part -> part.path("type").asString("").equals("text"))
        .map(part -> part.path("content").asString(""))
        .collect(Collectors.joining("\n"));
  }
}
