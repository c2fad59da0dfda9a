package dev.turnbook.quality.suites;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.turnbook.shared.identity.Disclosing;
import dev.turnbook.shared.identity.Disclosure;

/** A case of a suite. Its name is unique there, and a file finds the case by it. */
public record TestCase(String id, String name, @JsonUnwrapped CaseDefinition definition)
    implements Disclosing {
  @Override
  public void disclose(Disclosure disclosure) {
    if (definition.conversationId() != null) {
      disclosure.conversation(definition.conversationId());
    }
  }
}
