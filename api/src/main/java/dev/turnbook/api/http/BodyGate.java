package dev.turnbook.api.http;

import dev.turnbook.application.settings.Settings;
import dev.turnbook.command.http.body.Body;
import dev.turnbook.command.http.body.BodyLimit;
import dev.turnbook.command.http.body.MemoryBudget;
import dev.turnbook.command.ingest.receiver.OtlpController;
import dev.turnbook.shared.failure.Refusal;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.HandlerMapping;

/**
 * Gathers the {@link Body} of a route that takes one, once the caller is known. No thread waits for
 * a sender: a request whose body is still on its way is dispatched again when it has come.
 */
@Component
class BodyGate implements HandlerInterceptor {
  private static final String BODY = Body.class.getName();
  private static final int CHUNK_BYTES = 32 << 10;

  private final MemoryBudget budget;

  private final BodyLimit exportLimit;

  BodyGate(MemoryBudget budget, Settings settings) {
    this.exportLimit = settings.exportLimit();
    this.budget = budget;
  }

  @Override
  public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler)
      throws IOException {
    if (request.getAttribute(BODY) != null || !takesBody(handler)) {
      return true;
    }
    long announced = request.getContentLengthLong();
    BodyLimit limit =
        OtlpController.limitAt(
            String.valueOf(request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE)),
            exportLimit);
    if (announced > limit.bytes()) {
      throw limit.exceededBy("The body");
    }
    ServletInputStream in = request.getInputStream();
    boolean hasArrived =
        request.getHeader(HttpHeaders.TRANSFER_ENCODING) == null && announced <= in.available();
    byte[] whole = hasArrived ? in.readNBytes((int) Math.max(0, announced)) : null;
    Body body = new Body(budget, limit, announced, request.getHeader(HttpHeaders.CONTENT_ENCODING));
    request.setAttribute(BODY, body);
    if (whole != null) {
      body.append(whole, whole.length);
      body.complete();
      return true;
    }
    BodyListener.listen(request.startAsync(request, response), limit, new BodySink(body));
    return false;
  }

  static void release(HttpServletRequest request) {
    if (request.getAttribute(BODY) instanceof Body body) {
      body.close();
    }
  }

  private static boolean takesBody(Object handler) {
    if (handler instanceof HandlerMethod method) {
      for (MethodParameter parameter : method.getMethodParameters()) {
        if (parameter.getParameterType() == Body.class) {
          return true;
        }
      }
    }
    return false;
  }

  private static final class BodySink implements BodyListener.Sink {
    private final byte[] chunk = new byte[CHUNK_BYTES];
    private final Body body;

    BodySink(Body body) {
      this.body = body;
    }

    @Override
    public int take(ServletInputStream in) throws IOException {
      int count = in.read(chunk);
      body.append(chunk, Math.max(0, count));
      return count;
    }

    @Override
    public void end(AsyncContext request, @Nullable Refusal unfinished) {
      if (unfinished != null) {
        body.refuse(unfinished);
      }
      body.complete();
      request.dispatch();
    }

    @Override
    public void close() {
      body.close();
    }
  }
}
