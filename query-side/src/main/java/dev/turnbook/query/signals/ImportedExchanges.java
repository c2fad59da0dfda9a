package dev.turnbook.query.signals;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.query.conversation.search.Passage;
import dev.turnbook.query.figures.facts.ImportedTurn;
import dev.turnbook.shared.message.Role;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Makes exchanges of an imported transcript. */
public final class ImportedExchanges {
  private ImportedExchanges() {}

  /**
   * A transcript with instructions or tool calls is taken to be the model's whole history. Any
   * other may have been cleaned of the tools that the agent used.
   */
  public static List<Exchange> of(List<ImportedTurn> turns, @Nullable String instructions) {
    boolean isWhole =
        instructions != null || turns.stream().anyMatch(turn -> !turn.toolCalls().isEmpty());
    CodeLedger ledger = new CodeLedger();
    ledger.given(requireNonNullElse(instructions, ""));
    List<Exchange> exchanges = new ArrayList<>();
    for (ImportedTurn turn : turns) {
      exchanges.add(of(turn, ledger, isWhole ? CodeUse.Sight.PROMPT : CodeUse.Sight.WORDS));
    }
    return exchanges;
  }

  private static Exchange of(ImportedTurn turn, CodeLedger ledger, CodeUse.Sight sight) {
    List<Exchange.Said> user = new ArrayList<>();
    List<Exchange.Said> assistant = new ArrayList<>();
    List<Integer> indexes = new ArrayList<>();
    List<ImportedTurn.ToolCall> calls = turn.toolCalls();
    int nextCall = 0;
    boolean replied = false;
    for (JsonNode message : turn.messages()) {
      int index = turn.firstMessage() + indexes.size();
      indexes.add(index);
      String role = message.path("role").asString("");
      String text = String.join("\n", Passage.textsOf(message));
      boolean fromAssistant = role.equals(Role.ASSISTANT.label());
      if (fromAssistant) {
        ledger.said(text);
        if (!text.isBlank()) {
          assistant.add(new Exchange.Said(text, index));
        }
      } else if (role.equals(Role.USER.label())) {
        user.add(new Exchange.Said(text, index));
      }
      for (; nextCall < calls.size() && calls.get(nextCall).message() <= index; nextCall++) {
        ledger.passed(calls.get(nextCall).arguments(), nextCall);
      }
      message.path("parts").forEach(part -> noteGiven(part, fromAssistant, ledger));
      replied = fromAssistant ? hasLastWord(message, replied) : replied;
    }
    if (calls.stream().anyMatch(call -> call.resultMessage() < 0) && replied) {
      ledger.gap();
    }
    return new Exchange(
        turn.at(),
        user,
        assistant,
        replied,
        calls.stream()
            .map(
                call ->
                    new Exchange.Call(
                        call.name(),
                        CallPrint.of(call.arguments(), call.result()),
                        call.error(),
                        call.message(),
                        call.resultMessage()))
            .toList(),
        ledger.endExchange(sight),
        indexes,
        null);
  }

  private static void noteGiven(JsonNode part, boolean fromAssistant, CodeLedger ledger) {
    String type = part.path("type").asString("");
    if (type.equals("tool_call_response")) {
      ledger.given(part.path("response"));
    } else if (!fromAssistant && type.equals("text")) {
      ledger.given(part.path("content"));
    } else if (!fromAssistant) {
      ledger.gap();
    }
  }

  /** What the assistant said before its last tool call is no reply. */
  private static boolean hasLastWord(JsonNode assistantMessage, boolean hadIt) {
    boolean hasIt = hadIt;
    for (JsonNode part : assistantMessage.path("parts")) {
      hasIt =
          switch (part.path("type").asString("")) {
            case "text" -> hasIt || !part.path("content").asString("").isBlank();
            case "reasoning" -> hasIt;
            case "tool_call", "tool_call_response" -> false;
            default -> true;
          };
    }
    return hasIt;
  }
}
