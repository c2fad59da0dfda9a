package dev.turnbook.api.http;

import org.apache.catalina.connector.Request;
import org.apache.coyote.ActionCode;
import org.springframework.http.HttpHeaders;

/** What several valves ask of a request. */
final class TomcatRequests {
  private TomcatRequests() {}

  static boolean isForWebApp(Request request) {
    return request.getDecodedRequestURI().startsWith(AccessRecorder.PAGES);
  }

  static boolean isChunked(Request request) {
    return request.getHeader(HttpHeaders.TRANSFER_ENCODING) != null;
  }

  /** Tomcat then closes the connection, where it would wait for the rest of the body. */
  static void hangUpAfterAnswer(Request request) {
    request.getCoyoteRequest().action(ActionCode.DISABLE_SWALLOW_INPUT, null);
  }
}
