package dev.turnbook.application.request;

import com.google.common.util.concurrent.RateLimiter;
import dev.turnbook.shared.failure.Failures;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.work.Heap;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.web.ErrorResponse;

/** A failed request: its HTTP status, and words that name the cause. */
public record RequestFailure(int status, String detail) {
  private static final Logger log = LoggerFactory.getLogger(RequestFailure.class);

  /** One warning in ten seconds, since the server's output may go to the disk that is full. */
  private static final RateLimiter OUTAGE_WARNINGS = RateLimiter.create(0.1);

  /** Also logs a failure that is not the caller's fault. */
  public static RequestFailure of(Throwable thrown) {
    if (thrown instanceof Refusal refusal) {
      return new RequestFailure(refusal.reason().status(), refusal.detail());
    }
    if (Failures.isOutage(thrown)) {
      if (OUTAGE_WARNINGS.tryAcquire()) {
        log.warn("A request found the database out: {}", Failures.describe(thrown));
      }
      return new RequestFailure(503, "The database is busy or unavailable; try again shortly");
    }
    Heap.noteIfExhausted(thrown);
    log.error("A request failed: {}", Failures.describe(thrown));
    return new RequestFailure(500, "Turnbook failed to handle this request; its log has the cause");
  }

  /** Like {@link #of}, for an HTTP request, which Spring or Tomcat may have refused. */
  public static RequestFailure ofRequest(Exception thrown) {
    if (thrown instanceof ErrorResponse error) {
      return new RequestFailure(
          error.getStatusCode().value(), String.valueOf(error.getBody().getDetail()));
    }
    return thrown instanceof InvalidParameterException
        ? new RequestFailure(400, "The query is not valid percent-encoded UTF-8")
        : of(thrown);
  }
}
