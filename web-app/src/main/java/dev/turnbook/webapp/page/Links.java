package dev.turnbook.webapp.page;

import org.jspecify.annotations.Nullable;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;

/** The addresses of pages. */
public final class Links {
  public static final String ROOT = "/app";
  public static final String CONVERSATIONS = ROOT + "/conversations";
  static final String SIGN_IN = ROOT + "/sign-in";

  private Links() {}

  /** The server's address, as the request under way has it. */
  public static String serverUrl() {
    return ServletUriComponentsBuilder.fromCurrentContextPath().toUriString();
  }

  public static String conversation(String id) {
    return CONVERSATIONS + '/' + id;
  }

  public static String history(String id) {
    return conversation(id) + "/history";
  }

  /** Opens a conversation at the turn that has this trace and this span, where they are given. */
  public static String turn(
      String conversation, @Nullable String traceId, @Nullable String spanId) {
    return PageQuery.NONE
        .with("trace", traceId)
        .with("span", spanId)
        .on(conversation(conversation));
  }

  public static String oneTimeSignIn(String token) {
    return PageQuery.NONE.with("link", token).on(SIGN_IN);
  }
}
