package dev.turnbook.webapp.page;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;

/** The addresses of pages. */
public final class Links {
  public static final String ROOT = "/app";
  public static final String CONVERSATIONS = ROOT + "/conversations";
  public static final String ISSUES = ROOT + "/issues";
  public static final String REVIEW = ROOT + "/review";
  static final String SIGN_IN = ROOT + "/sign-in";

  /** The request attribute in which {@link PageGate} puts the public URL, if one is set. */
  static final String PUBLIC_URL_ATTRIBUTE = Links.class.getName() + ".publicUrl";

  /** As a conversation's {@code signal}, opens it at its first signal of any kind. */
  public static final String ANY_SIGNAL = "any";

  /** The longest search within a conversation. */
  public static final int MAX_FIND_CHARS = 500;

  private Links() {}

  /** The public URL, or without one the address that the request under way came to. */
  public static String serverUrl() {
    return publicUrl()
        .orElseGet(() -> ServletUriComponentsBuilder.fromCurrentContextPath().toUriString());
  }

  /** Empty unless {@code TURNBOOK_PUBLIC_URL} is set. */
  public static Optional<String> publicUrl() {
    return Optional.ofNullable(
            RequestContextHolder.currentRequestAttributes()
                .getAttribute(PUBLIC_URL_ATTRIBUTE, RequestAttributes.SCOPE_REQUEST))
        .map(Object::toString);
  }

  public static String conversation(String id) {
    return CONVERSATIONS + '/' + id;
  }

  /** The path, with the place in the list that the request under way came from, if any. */
  public static String keepingList(String path) {
    return PageQuery.NONE.with("list", CurrentRequest.get().getParameter("list")).on(path);
  }

  public static String history(String id) {
    return conversation(id) + "/history";
  }

  public static String diff(String id, long from, long to) {
    return conversation(id) + "/diff?from=" + from + "&to=" + to;
  }

  /** Opens a conversation at the turn that has this trace and this span, where they are given. */
  public static String turn(
      String conversation, @Nullable String traceId, @Nullable String spanId) {
    return PageQuery.NONE
        .with("trace", traceId)
        .with("span", spanId)
        .on(conversation(conversation));
  }

  /** Signs in, and then opens a page. */
  public static String oneTimeSignIn(String token, String next) {
    return PageQuery.NONE.with("link", token).with("next", next).on(SIGN_IN);
  }

  public static String oneTimeSignIn(String token) {
    return oneTimeSignIn(token, "");
  }
}
