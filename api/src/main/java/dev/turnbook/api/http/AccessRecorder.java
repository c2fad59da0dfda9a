package dev.turnbook.api.http;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.turnbook.application.access.log.AccessLog;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Disclosing;
import dev.turnbook.shared.identity.Disclosure;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.http.MediaType;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.http.server.ServerHttpRequest;
import org.springframework.http.server.ServerHttpResponse;
import org.springframework.http.server.ServletServerHttpRequest;
import org.springframework.http.server.ServletServerHttpResponse;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.servlet.mvc.method.annotation.ResponseBodyAdvice;

/**
 * Puts every request to a route of the read scope in the access log, unless the OpenAPI document
 * says that the route serves no conversation data. Of the admins' routes, it logs those that show
 * conversations or a person.
 */
@ControllerAdvice
record AccessRecorder(AccessLog log, OpenApi openApi)
    implements HandlerInterceptor, ResponseBodyAdvice<Object> {
  static final String DISCLOSURE = Disclosure.class.getName();
  private static final String RECORDED = AccessRecorder.class.getName();

  /** The web app's routes are the API's, under this path and behind a gate of their own. */
  static final String PAGES = "/app";

  /** These begin their own entries, once they know which conversations they will give. */
  private static final Set<String> ACCESS_REQUESTS =
      Set.of("/access-requests", "/audit/person/export");

  /** The forms of the page that lists a person's chats. */
  private static final Set<String> PERSON_SEARCHES = Set.of("/audit/person", "/audit/person/erase");

  /** The admins' routes and pages that show a judge's conversations. */
  private static final Pattern JUDGED_CHATS =
      Pattern.compile(".*/judges/\\{id}/(conversations|trials/\\{trial})");

  private static final Set<String> NO_FILTERS = Set.of("limit", "cursor", "consistent");

  @Override
  public boolean preHandle(
      HttpServletRequest request, HttpServletResponse response, Object handler) {
    // A streamed answer passes here a second time.
    if (request.getAttribute(DISCLOSURE) == null && isLogged(request, handler)) {
      log.requireRoom();
      Disclosure disclosure = new Disclosure();
      if (!requireNonNullElse(request.getQueryString(), "").isEmpty()) {
        request
            .getParameterMap()
            .forEach(
                (name, values) -> {
                  if (!NO_FILTERS.contains(name) && !values[0].isEmpty()) {
                    disclosure.filter(name, values[0]);
                  }
                });
      }
      request.setAttribute(DISCLOSURE, disclosure);
      if (isExport(apiRoute(request)) && !ACCESS_REQUESTS.contains(apiRoute(request))) {

        log.begin(read(request, 200, disclosure));
      }
    }
    return true;
  }

  @Override
  public boolean supports(
      MethodParameter returnType, Class<? extends HttpMessageConverter<?>> converter) {
    return true;
  }

  @Override
  public @Nullable Object beforeBodyWrite(
      @Nullable Object body,
      MethodParameter returnType,
      MediaType type,
      Class<? extends HttpMessageConverter<?>> converter,
      ServerHttpRequest request,
      ServerHttpResponse response) {
    HttpServletRequest asked = ((ServletServerHttpRequest) request).getServletRequest();
    if (asked.getAttribute(DISCLOSURE) instanceof Disclosure disclosure) {
      if (body instanceof Disclosing answer) {
        answer.disclose(disclosure);
      }
      record(asked, ((ServletServerHttpResponse) response).getServletResponse());
    }
    return body;
  }

  @Override
  public void afterCompletion(
      HttpServletRequest request,
      HttpServletResponse response,
      Object handler,
      @Nullable Exception failure) {
    record(request, response);
  }

  private void record(HttpServletRequest request, HttpServletResponse response) {
    if (request.getAttribute(DISCLOSURE) instanceof Disclosure disclosure
        && request.getAttribute(RECORDED) == null) {
      request.setAttribute(RECORDED, true);
      log.add(read(request, response.getStatus(), disclosure));
    }
  }

  private static AccessLog.Read read(
      HttpServletRequest request, int status, Disclosure disclosure) {
    String route = apiRoute(request);
    String action = action(request.getMethod(), route, disclosure);
    // An id that was not found is whatever the caller typed, perhaps a chat id.
    boolean found = status < 400 || status == 410;
    String traceId = null;
    if (request.getAttribute(HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE)
        instanceof Map<?, ?> variables) {
      for (Map.Entry<?, ?> variable : variables.entrySet()) {
        String name = variable.getKey().toString();
        String value = variable.getValue().toString();
        if (route.startsWith("/tests/{" + name + '}')) {
          disclosure.test(value);
        } else if (found
            && value.matches("[0-9a-f]{32}")
            && route.startsWith("/conversations/{" + name + '}')) {
          disclosure.conversation(value);
        } else if (found && name.equals("traceId")) {
          traceId = value.toLowerCase(Locale.ROOT);
        } else {
          disclosure.notFound(name, value);
        }
      }
    }
    return new AccessLog.Read(
        (Caller) requireNonNull(request.getAttribute(RequestGate.CALLER)),
        action,
        request.getMethod() + ' ' + route(request),
        status,
        traceId,
        disclosure);
  }

  private boolean isLogged(HttpServletRequest request, Object handler) {
    Needs needs =
        handler instanceof HandlerMethod method && !method.hasMethodAnnotation(Needs.Unlogged.class)
            ? method.getMethodAnnotation(Needs.class)
            : null;
    return needs != null
        && (needs.value() == Scope.READ
            || needs.value() == Scope.REVIEW
            || needs.value() == Scope.TEST
            || showsAPerson(request)
            || (request.getMethod().equals("GET") && JUDGED_CHATS.matcher(route(request)).matches())
            || (request.getMethod().equals("GET")
                && apiRoute(request).startsWith("/conversations")))
        && openApi.isInAccessLog(request.getMethod(), route(request));
  }

  private static boolean showsAPerson(HttpServletRequest request) {
    String route = apiRoute(request);
    return request.getMethod().equals("POST")
        && (ACCESS_REQUESTS.contains(route) || PERSON_SEARCHES.contains(route));
  }

  private static String action(String method, String route, Disclosure disclosure) {
    if (isExport(route)) {
      return "export";
    }
    if (route.contains("{")) {
      return "read";
    }
    return method.equals("POST") || !disclosure.filters().isEmpty() ? "search" : "list";
  }

  private static boolean isExport(String route) {
    return route.endsWith("/export")
        || route.endsWith("/evidence")
        || ACCESS_REQUESTS.contains(route);
  }

  private static String route(HttpServletRequest request) {
    return String.valueOf(request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE));
  }

  private static String apiRoute(HttpServletRequest request) {
    String route = route(request);
    return route.startsWith(PAGES) ? route.substring(PAGES.length()) : route;
  }
}
