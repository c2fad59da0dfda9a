package dev.turnbook.webapp.page;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.application.access.keys.KeyPurposes;
import dev.turnbook.application.access.keys.SecretKey;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Optional;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseCookie;
import org.springframework.stereotype.Component;
import org.springframework.web.util.WebUtils;

/** Carries a session's token. */
@Component
class SessionCookie {
  /** Cookies ignore ports, so two servers on one host need names of their own. */
  private final String name;

  SessionCookie(SecretKey key) {
    name = "turnbook-" + HexFormat.of().formatHex(key.derive(KeyPurposes.COOKIE_NAME), 0, 4);
  }

  Optional<String> read(HttpServletRequest request) {
    return Optional.ofNullable(WebUtils.getCookie(request, name)).map(Cookie::getValue);
  }

  /** Behind a TLS proxy, only the browser's {@code Origin} tells that the page came by HTTPS. */
  String write(HttpServletRequest request, String token, Duration lifetime) {
    return ResponseCookie.from(name, token)
        .path(Links.ROOT)
        .httpOnly(true)
        .sameSite("Lax")
        .secure(requireNonNullElse(request.getHeader(HttpHeaders.ORIGIN), "").startsWith("https:"))
        .maxAge(lifetime)
        .build()
        .toString();
  }
}
