package dev.turnbook.infra.keys;

import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Scope;
import java.util.Set;

/** What a key stands for. */
public record Grant(Caller caller, Set<Scope> scopes) {
  public boolean allows(Scope needed) {
    return scopes.contains(needed) || (needed != Scope.OPERATOR && scopes.contains(Scope.ADMIN));
  }
}
