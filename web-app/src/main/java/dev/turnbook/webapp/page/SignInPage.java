package dev.turnbook.webapp.page;

import dev.turnbook.application.access.keys.KeyAuthenticator;
import dev.turnbook.application.access.session.Sessions;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Signs browsers in and out. */
@RestController
public record SignInPage(Sessions sessions, SessionCookie cookie, KeyAuthenticator keys) {
  /** Only a page of this app, so that a link cannot lead from signing in to another site. */
  private static final Pattern NEXT = Pattern.compile(Links.ROOT + "/[!-~]{1,2000}");

  /** {@code next} is where signing in leads. */
  public record Model(String next, @Nullable String error) {}

  @GetMapping({"/", Links.ROOT})
  @Needs.Open
  ResponseEntity<byte[]> home() {
    return Html.redirect(Links.CONVERSATIONS);
  }

  @GetMapping(Links.SIGN_IN)
  @Needs.Open
  ResponseEntity<byte[]> form(HttpServletRequest request, @RequestParam Map<String, String> query) {
    String link = query.get("link");
    return link == null
        ? Html.page("signIn", new Model(next(query), null))
        : enter(request, query, () -> sessions.redeem(link));
  }

  @PostMapping(Links.SIGN_IN)
  @Needs.Open
  ResponseEntity<byte[]> signIn(
      HttpServletRequest request, @RequestParam Map<String, String> form) {
    return enter(request, form, () -> sessions.signIn(form.getOrDefault("key", "").strip()));
  }

  @PostMapping(Links.ROOT + "/sign-out")
  @Needs(value = Scope.READ, readModel = false)
  @Needs.Unlogged
  ResponseEntity<byte[]> signOut(HttpServletRequest request) {
    cookie.read(request).ifPresent(sessions::end);
    return Html.redirecting(Links.SIGN_IN)
        .header(HttpHeaders.SET_COOKIE, cookie.write(request, "", Duration.ZERO))
        .build();
  }

  @GetMapping(Links.ROOT + "/{section:(?!assets$).+}/**")
  @Needs(value = Scope.READ, readModel = false)
  @Needs.Unlogged
  @SuppressWarnings("DoNotCallSuggester") // Spring calls it.
  void unknown() {
    throw Refusal.notFound("No page has this address.");
  }

  private ResponseEntity<byte[]> enter(
      HttpServletRequest request, Map<String, String> fields, Supplier<String> session) {
    try {
      return Html.redirecting(next(fields))
          .header(HttpHeaders.SET_COOKIE, cookie.write(request, session.get(), Sessions.LIFETIME))
          .build();
    } catch (Refusal refusal) {
      keys.noteRefusal(
          fields.getOrDefault("key", "").strip(),
          request.getMethod() + ' ' + Links.SIGN_IN,
          refusal);
      return Html.page(
          refusal.reason().status(), "signIn", new Model(next(fields), refusal.detail()));
    }
  }

  private static String next(Map<String, String> fields) {
    String next = fields.getOrDefault("next", "");
    return NEXT.matcher(next).matches() ? next : Links.CONVERSATIONS;
  }
}
