package dev.turnbook.api.http;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.application.access.keys.Grant;
import dev.turnbook.application.access.keys.KeyAuthenticator;
import dev.turnbook.application.freshness.Freshness;
import dev.turnbook.command.ingest.receiver.OtlpController;
import dev.turnbook.query.parameters.Flags;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.HandlerMapping;

/** Checks the key and the query before a route runs, and holds a read until it may be answered. */
@Component
record RequestGate(KeyAuthenticator keys, OpenApi openApi, Freshness freshness)
    implements HandlerInterceptor {
  static final String CALLER = Caller.class.getName();

  private static final String METADATA = MetadataFilterValve.PARAMETER;

  @Override
  public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler)
      throws InterruptedException {
    response.setHeader("X-Content-Type-Options", "nosniff");
    if (!(handler instanceof HandlerMethod method)
        || method.hasMethodAnnotation(Needs.Open.class)) {
      return true;
    }
    String route =
        String.valueOf(request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE));
    Needs needs = method.getMethodAnnotation(Needs.class);
    Scope scope = needs == null ? Scope.OPERATOR : needs.value();
    Scope[] others = needs == null ? new Scope[0] : needs.or();
    Grant grant =
        keys.authorize(key(request, route), scope, request.getMethod() + ' ' + route, others);
    request.setAttribute(CALLER, grant.caller());
    request.setAttribute(Grant.class.getName(), grant);

    // Spring would drop the rest of the segment, and act on another id.
    if (request.getRequestURI().contains(";")) {
      throw Refusal.invalid("A semicolon in a path must be written as %3B");
    }
    // Asking Tomcat for parameters makes it eat a body that curl has labelled as a form.
    boolean hasQuery = !requireNonNullElse(request.getQueryString(), "").isEmpty();
    Map<String, String[]> query = hasQuery ? request.getParameterMap() : Map.of();
    query.forEach(
        (name, values) -> check(name, values, openApi.queryParameters(request.getMethod(), route)));

    String[] consistent = query.get("consistent");
    if (consistent != null && Flags.parse("consistent", consistent[0])) {
      freshness.awaitAcknowledged();
    } else if (needs != null && scope == Scope.READ && needs.readModel()) {
      freshness.awaitShownWrites();
    }
    return true;
  }

  private static @Nullable String key(HttpServletRequest request, String route) {
    String bearer = KeyAuthenticator.bearer(request.getHeader(HttpHeaders.AUTHORIZATION));
    return bearer == null && route.equals(OtlpController.TRACE_AI_PATH)
        ? request.getHeader("X-Api-Key")
        : bearer;
  }

  private static void check(String name, String[] values, List<String> known) {
    if (!known.contains(name.startsWith(METADATA + '.') ? METADATA : name)) {
      String names = String.join(", ", known).replace(METADATA, METADATA + ".<key>");
      throw Refusal.invalid(
          "%s is no query parameter of this route, which takes %s"
              .formatted(Refusal.quote(name), known.isEmpty() ? "none" : names));
    }
    // MetadataFilterValve has renamed every metadata filter that has a key and a value.
    if (name.equals(METADATA)) {
      throw Refusal.invalid(
          "metadata needs a key and a value, as in metadata=plan=gold or metadata.plan=gold");
    }
    if (values.length > 1) {
      throw Refusal.invalid(
          "The query parameter %s is given more than once".formatted(Refusal.quote(name)));
    }
  }
}
