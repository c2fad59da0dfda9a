package dev.turnbook.api.http;

import dev.turnbook.command.http.body.BodyLimit;
import dev.turnbook.shared.failure.Refusal;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.concurrent.Semaphore;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ValveBase;
import org.apache.coyote.ActionCode;
import org.apache.tomcat.util.net.ApplicationBufferHandler;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;

/**
 * Covers the two places where Tomcat itself would let a sender hold a thread: reading a form, and
 * reading what is left of a body after the answer.
 */
final class SlowSenderValve extends ValveBase {
  private static final int MAX_FORMS_AT_ONCE = 16;

  private final Semaphore forms = new Semaphore(MAX_FORMS_AT_ONCE);

  SlowSenderValve() {
    super(true);
  }

  @Override
  public void invoke(Request request, Response response) throws IOException, ServletException {
    boolean first = !request.isAsyncDispatching();
    boolean isPage = request.getDecodedRequestURI().startsWith(AccessRecorder.PAGES);
    if (!isPage) {
      // Once its stream is asked for, a body that is labelled as a form is no longer read as one.
      request.getInputStream();
    }
    if (isChunked(request)) {
      // Reading chunks without blocking, Tomcat garbles a request that closely follows them.
      response.setHeader(HttpHeaders.CONNECTION, "close");
    }
    boolean waitsForForm = first && isPage && waitsForForm(request);
    if (waitsForForm && !forms.tryAcquire()) {
      response.setStatus(503);
      response.setHeader(HttpHeaders.RETRY_AFTER, "2");
      hangUpAfterAnswer(request);
      return;
    }
    try {
      getNext().invoke(request, response);
    } finally {
      if (waitsForForm) {
        forms.release();
      }
      if (!request.isAsyncStarted()) {
        BodyGate.release(request);
      }
    }
    if (hasBody(request) && !request.isFinished()) {
      if (first && !request.isAsync() && !response.isError()) {
        response.finishResponse();
        BodyListener.listen(request.startAsync(), BodyLimit.STANDARD, new Discarding(request));
      } else if (!first || response.isError()) {
        hangUpAfterAnswer(request);
      }
    }
  }

  private static boolean waitsForForm(Request request) {
    String type = request.getContentType();
    return type != null
        && type.toLowerCase(Locale.ROOT).contains(MediaType.APPLICATION_FORM_URLENCODED_VALUE)
        && (isChunked(request) || request.getContentLengthLong() > available(request));
  }

  /** Asking the request's stream would keep Tomcat from reading the form. */
  private static int available(Request request) {
    request.getCoyoteRequest().action(ActionCode.AVAILABLE, false);
    return request.getCoyoteRequest().getAvailable();
  }

  private static boolean hasBody(Request request) {
    return request.getContentLengthLong() > 0 || isChunked(request);
  }

  private static boolean isChunked(Request request) {
    return request.getHeader(HttpHeaders.TRANSFER_ENCODING) != null;
  }

  private static void hangUpAfterAnswer(Request request) {
    request.getCoyoteRequest().action(ActionCode.DISABLE_SWALLOW_INPUT, null);
  }

  private static final class Discarding implements BodyListener.Sink, ApplicationBufferHandler {
    private final Request request;
    private ByteBuffer arrived = ByteBuffer.allocate(0);

    Discarding(Request request) {
      this.request = request;
    }

    /** Reads below the stream, which Tomcat closes together with the answer. */
    @Override
    public int take(ServletInputStream closed) throws IOException {
      return request.getCoyoteRequest().doRead(this);
    }

    @Override
    public void setByteBuffer(ByteBuffer buffer) {
      arrived = buffer;
    }

    @Override
    public ByteBuffer getByteBuffer() {
      return arrived;
    }

    @Override
    public void expand(int size) {}

    @Override
    public void end(AsyncContext async, @Nullable Refusal unfinished) {
      if (unfinished != null) {
        hangUpAfterAnswer(request);
      }
      async.complete();
    }
  }
}
