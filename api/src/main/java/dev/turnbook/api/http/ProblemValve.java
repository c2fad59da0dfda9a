package dev.turnbook.api.http;

import dev.turnbook.shared.json.Json;
import java.io.IOException;
import java.io.Writer;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ErrorReportValve;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;

/** Answers the requests that Tomcat refuses before any route sees them. */
final class ProblemValve extends ErrorReportValve {
  @Override
  protected void report(Request request, Response response, @Nullable Throwable failure) {
    int status = response.getStatus();
    if (status < 400 || response.getContentWritten() > 0 || !response.setErrorReported()) {
      return;
    }
    String detail =
        status == 400
            ? "The request line or a header is malformed or too long; percent-encode paths and queries as UTF-8"
            : "The request could not be handled";
    response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
    try {
      Writer body = response.getReporter();
      if (body != null) {
        body.write(Json.OWN.writeValueAsString(Problem.of(status, detail)));
        response.finishResponse();
      }
    } catch (IOException e) {
      // Nobody is left to answer.
    }
  }
}
