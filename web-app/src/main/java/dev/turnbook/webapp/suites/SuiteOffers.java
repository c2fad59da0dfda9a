package dev.turnbook.webapp.suites;

import com.google.common.collect.Maps;
import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.quality.suites.SuiteStore;
import dev.turnbook.shared.identity.Scope;
import java.util.List;
import org.springframework.stereotype.Component;

/** Makes the {@link SuiteOffer} of a chat's or an issue's page. */
@Component
public record SuiteOffers(SuiteStore store) {
  /** {@code page} is the address to come back to. */
  public SuiteOffer of(SignedInSession visit, List<String> conversations, String page) {
    String workspace = visit.workspace();
    return new SuiteOffer(
        visit,
        new WayBack(page),
        visit.grant().allows(Scope.REVIEW) ? store.byLatestCase(workspace) : List.of(),
        Maps.toMap(conversations, id -> store.replaying(workspace, id)));
  }
}
