package dev.turnbook.api.mcp;

import dev.turnbook.application.access.log.AccessLog;
import dev.turnbook.application.request.RequestFailure;
import dev.turnbook.query.conversation.ScoreFilter;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Disclosure;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.Map;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Runs a tool, turns a failure into a tool error, and puts the call in the access log. */
@Component
record ToolRunner(AccessLog accessLog) {
  private static final Set<String> NO_FILTERS =
      Set.of("limit", "cursor", "start", "turn", "ref", "offset", Parameter.CONVERSATION_ID.name());

  /** The way by which a call came, as the access log names it. */
  enum Door {
    MCP,
    ASK
  }

  McpSchema.CallToolResult run(Door door, Caller caller, Tool tool, Map<String, Object> given) {
    try {
      accessLog.requireRoom();
    } catch (Refusal refusal) {
      return error(RequestFailure.of(refusal));
    }
    ToolRequest request = new ToolRequest(caller, new RawParameters(Map.of()), new Disclosure());
    RequestFailure failure;
    try {
      request =
          new ToolRequest(
              caller,
              ScoreFilter.askedBy(caller, ToolRequest.check(tool.parameters(), given)),
              request.disclosure());
      String answer = AnswerBudget.text(tool.handler().answer(request));
      record(door, tool, request, 200);
      return McpSchema.CallToolResult.builder().addTextContent(answer).isError(false).build();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      failure = new RequestFailure(503, "The server is stopping; try again shortly");
    } catch (RuntimeException e) {
      failure = RequestFailure.of(e);
    }
    record(door, tool, request, failure.status());
    return error(failure);
  }

  private static McpSchema.CallToolResult error(RequestFailure failure) {
    return McpSchema.CallToolResult.builder()
        .addTextContent(AnswerSizes.startOf(failure.detail(), AnswerBudget.ITEM_BYTES))
        .isError(true)
        .build();
  }

  private void record(Door door, Tool tool, ToolRequest request, int status) {
    Disclosure disclosure = request.disclosure();
    // An id that was not found is whatever the caller typed, perhaps a chat id.
    boolean found = status == 200 || status == Refusal.Reason.ERASED.status();
    request
        .arguments()
        .values()
        .forEach(
            (name, value) -> {
              boolean isConversation = name.equals(Parameter.CONVERSATION_ID.name());
              if (isConversation && found) {
                disclosure.conversation(value);
              } else if (isConversation || !NO_FILTERS.contains(name)) {
                disclosure.filter(name, value);
              }
            });
    String action =
        tool.kind() == Tool.Kind.READ ? "read" : disclosure.filters().isEmpty() ? "list" : "search";
    accessLog.add(
        new AccessLog.Read(
            request.caller(), action, door.name() + ' ' + tool.name(), status, null, disclosure));
  }
}
