package dev.turnbook.quality.suites;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a case says to the agent, and what must then hold. It has a conversation, a script or a
 * persona. Its JSON is a stored format.
 *
 * @param version the conversation's version whose user messages are sent
 * @param messages how many of those are sent, from the first
 * @param persona the name of a {@link Persona}, or a description
 * @param maxTurns the most messages that the persona sends
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record CaseDefinition(
    @Nullable String conversationId,
    @Nullable Long version,
    @Nullable Integer messages,
    @Nullable List<String> script,
    @Nullable String persona,
    @Nullable String goal,
    @Nullable Integer maxTurns,
    List<Assertion> assertions) {
  public static CaseDefinition ofConversation(
      String id, @Nullable Long version, @Nullable Integer messages) {
    return new CaseDefinition(id, version, messages, null, null, null, null, List.of());
  }

  public static CaseDefinition ofScript(List<String> script) {
    return new CaseDefinition(null, null, null, script, null, null, null, List.of());
  }

  public static CaseDefinition ofPersona(String persona, String goal, int maxTurns) {
    return new CaseDefinition(null, null, null, null, persona, goal, maxTurns, List.of());
  }

  public CaseDefinition asserting(List<Assertion> others) {
    return new CaseDefinition(
        conversationId, version, messages, script, persona, goal, maxTurns, others);
  }

  /** The most messages that the agent gets. Only a persona may send fewer. */
  public int mostMessages() {
    return script != null ? script.size() : requireNonNull(messages != null ? messages : maxTurns);
  }
}
