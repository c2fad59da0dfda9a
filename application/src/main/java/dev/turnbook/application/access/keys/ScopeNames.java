package dev.turnbook.application.access.keys;

import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Scope;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads and writes the scopes of a key or a member by the names that users know. */
public final class ScopeNames {
  private static final List<Scope> GRANTABLE =
      List.of(Scope.INGEST, Scope.READ, Scope.REVIEW, Scope.TEST, Scope.ADMIN);

  private ScopeNames() {}

  /** Refuses an empty list, and any scope that cannot be granted. */
  public static Set<Scope> parse(List<String> labels) {
    if (labels.isEmpty()) {
      throw Refusal.invalid(
          "scopes must name at least one of ingest, read, review, test and admin");
    }
    return labels.stream().map(ScopeNames::scope).collect(Collectors.toSet());
  }

  public static List<String> of(Set<Scope> scopes) {
    return scopes.stream().sorted().map(Scope::label).toList();
  }

  private static Scope scope(String label) {
    return GRANTABLE.stream()
        .filter(scope -> scope.label().equals(label))
        .findFirst()
        .orElseThrow(
            () ->
                Refusal.invalid(
                    "scopes may hold ingest, read, review, test and admin, not "
                        + Refusal.quote(label)));
  }
}
