package dev.turnbook.application.access.session;

import dev.turnbook.application.access.keys.Grant;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Scope;

/**
 * A signed-in browser.
 *
 * @param csrf the token that each of the session's forms must send back
 */
public record SignedInSession(Grant grant, String csrf) {
  public Caller caller() {
    return grant.caller();
  }

  public String workspace() {
    return caller().workspace();
  }

  public boolean isAdmin() {
    return grant.allows(Scope.ADMIN);
  }

  public boolean isOperator() {
    return grant.allows(Scope.OPERATOR);
  }
}
