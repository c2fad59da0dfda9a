package dev.turnbook.api.http;

import jakarta.servlet.ServletException;
import java.io.IOException;
import java.util.Locale;
import java.util.concurrent.Semaphore;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ValveBase;
import org.apache.coyote.ActionCode;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;

/**
 * Tomcat holds a thread while it reads a form. So no body of the API is read as a form, and only a
 * few threads may wait for the web app's forms.
 */
final class FormValve extends ValveBase {
  private static final int MAX_WAITING_THREADS = 16;

  private final Semaphore waitingThreads = new Semaphore(MAX_WAITING_THREADS);

  FormValve() {
    super(/* asyncSupported= */ true);
  }

  @Override
  public void invoke(Request request, Response response) throws IOException, ServletException {
    if (!TomcatRequests.isForWebApp(request)) {
      // Once its stream is asked for, a body that is labelled as a form is no longer read as one.
      request.getInputStream();
      getNext().invoke(request, response);
    } else if (request.isAsyncDispatching() || !isFormStillArriving(request)) {
      getNext().invoke(request, response);
    } else if (waitingThreads.tryAcquire()) {
      try {
        getNext().invoke(request, response);
      } finally {
        waitingThreads.release();
      }
    } else {
      response.setStatus(503);
      response.setHeader(HttpHeaders.RETRY_AFTER, "2");
      TomcatRequests.hangUpAfterAnswer(request);
    }
  }

  private static boolean isFormStillArriving(Request request) {
    String type = request.getContentType();
    return type != null
        && type.toLowerCase(Locale.ROOT).contains(MediaType.APPLICATION_FORM_URLENCODED_VALUE)
        && (TomcatRequests.isChunked(request)
            || request.getContentLengthLong() > arrivedBytes(request));
  }

  /** Asking the request's stream would keep Tomcat from reading the form. */
  private static int arrivedBytes(Request request) {
    request.getCoyoteRequest().action(ActionCode.AVAILABLE, false);
    return request.getCoyoteRequest().getAvailable();
  }
}
