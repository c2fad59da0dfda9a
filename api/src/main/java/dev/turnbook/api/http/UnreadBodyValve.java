package dev.turnbook.api.http;

import dev.turnbook.command.http.body.BodyLimit;
import dev.turnbook.shared.failure.Refusal;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ValveBase;
import org.apache.tomcat.util.net.ApplicationBufferHandler;
import org.jspecify.annotations.Nullable;

/**
 * Discards what is left of a body after the answer, as after a wrong key. Tomcat would do the same,
 * but would let a slow sender hold a thread meanwhile.
 */
final class UnreadBodyValve extends ValveBase {
  UnreadBodyValve() {
    super(/* asyncSupported= */ true);
  }

  @Override
  public void invoke(Request request, Response response) throws IOException, ServletException {
    boolean isFirstDispatch = !request.isAsyncDispatching();
    getNext().invoke(request, response);
    if (!hasBody(request) || request.isFinished()) {
      return;
    }
    if (!isFirstDispatch || response.isError()) {
      TomcatRequests.hangUpAfterAnswer(request);
    } else if (!request.isAsync()) {
      response.finishResponse();
      BodyListener.listen(request.startAsync(), BodyLimit.STANDARD, new DiscardingSink(request));
    }
  }

  private static boolean hasBody(Request request) {
    return request.getContentLengthLong() > 0 || TomcatRequests.isChunked(request);
  }

  private static final class DiscardingSink implements BodyListener.Sink, ApplicationBufferHandler {
    private final Request request;
    private ByteBuffer arrived = ByteBuffer.allocate(0);

    DiscardingSink(Request request) {
      this.request = request;
    }

    /** Reads below the request's stream, which Tomcat closes together with the answer. */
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
        TomcatRequests.hangUpAfterAnswer(request);
      }
      async.complete();
    }
  }
}
