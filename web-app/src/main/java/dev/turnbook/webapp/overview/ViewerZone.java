package dev.turnbook.webapp.overview;

import dev.turnbook.query.parameters.Periods;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.webapp.page.PageQuery;
import jakarta.servlet.http.HttpServletRequest;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import org.springframework.web.util.WebUtils;

/** Finds the time zone in which the viewer's days begin. */
final class ViewerZone {

  static final String FIELD = "timeZone";

  /** Set by app.js. */
  private static final String COOKIE = "turnbook_zone";

  private ViewerZone() {}

  /** The zone of the address, else the browser's, else UTC. */
  static ZoneId of(PageQuery query, HttpServletRequest request) {
    if (!query.has(FIELD)) {
      return ofBrowser(request);
    }
    return named(query.get(FIELD))
        .orElseThrow(
            () -> new FieldProblem(FIELD, "Give a time zone such as Europe/Paris or UTC."));
  }

  static ZoneId ofBrowser(HttpServletRequest request) {
    return Optional.ofNullable(WebUtils.getCookie(request, COOKIE))
        .flatMap(cookie -> named(cookie.getValue()))
        .orElse(ZoneId.of("UTC"));
  }

  private static Optional<ZoneId> named(String name) {
    try {
      return Optional.of(Periods.zone(new RawParameters(Map.of(FIELD, name))));
    } catch (Refusal unknown) {
      return Optional.empty();
    }
  }
}
