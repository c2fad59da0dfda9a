package dev.turnbook.api.http;

import jakarta.servlet.ServletException;
import java.io.IOException;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ValveBase;
import org.springframework.http.HttpHeaders;

/**
 * Ends the connection after a chunked request. When Tomcat reads chunks without blocking, it
 * garbles a request that closely follows them.
 */
final class ChunkedRequestValve extends ValveBase {
  ChunkedRequestValve() {
    super(/* asyncSupported= */ true);
  }

  @Override
  public void invoke(Request request, Response response) throws IOException, ServletException {
    if (TomcatRequests.isChunked(request)) {
      response.setHeader(HttpHeaders.CONNECTION, "close");
    }
    getNext().invoke(request, response);
  }
}
