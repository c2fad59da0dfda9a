package dev.turnbook.api.http;

import org.springframework.http.HttpStatus;

/** An error answer, after RFC 9457. */
record Problem(String type, String title, int status, String detail) {
  static Problem of(int status, String detail) {
    return new Problem("about:blank", HttpStatus.valueOf(status).getReasonPhrase(), status, detail);
  }
}
