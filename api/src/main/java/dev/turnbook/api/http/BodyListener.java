package dev.turnbook.api.http;

import dev.turnbook.command.http.body.ArrivingBytes;
import dev.turnbook.command.http.body.BodyLimit;
import dev.turnbook.shared.failure.Refusal;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Reads a body as it comes, holding no thread in between, and gives up on a slow sender. */
final class BodyListener implements ReadListener, AsyncListener {
  /** How long a sender may take for each {@link ArrivingBytes#STRIDE_BYTES}. */
  private static final Duration TIME_PER_STRIDE = Duration.ofSeconds(10);

  /** A client that is still sending a refused body only sees the answer if the rest is read. */
  private static final long MAX_READ_PAST_LIMIT = 128 << 20;

  private final long startNanos = System.nanoTime();
  private final AsyncContext request;
  private final ServletInputStream in;
  private final BodyLimit limit;
  private final Sink sink;
  private long size;
  private boolean ended;

  interface Sink {
    /** Takes some of the bytes that have arrived, and returns their count, or -1 at the end. */
    int take(ServletInputStream in) throws IOException;

    /** Must dispatch or complete the request. {@code unfinished} is null if the whole body came. */
    void end(AsyncContext request, @Nullable Refusal unfinished);

    /** The request is over, however it ended. */
    default void close() {}
  }

  private BodyListener(AsyncContext request, BodyLimit limit, Sink sink) throws IOException {
    this.request = request;
    this.in = request.getRequest().getInputStream();
    this.limit = limit;
    this.sink = sink;
  }

  static void listen(AsyncContext request, BodyLimit limit, Sink sink) throws IOException {
    BodyListener listener = new BodyListener(request, limit, sink);
    request.setTimeout(TIME_PER_STRIDE.toMillis());
    request.addListener(listener);
    listener.in.setReadListener(listener);
  }

  @Override
  public void onDataAvailable() throws IOException {
    long strides = size / ArrivingBytes.STRIDE_BYTES;
    while (!ended && !in.isFinished() && in.isReady()) {
      int count = sink.take(in);
      if (count < 0) {
        break;
      }
      size += count;
      if (size > limit.bytes() + MAX_READ_PAST_LIMIT) {
        end(limit.exceededBy("The body"));
      }
    }
    if (!ended && size / ArrivingBytes.STRIDE_BYTES > strides) {
      // Tomcat counts a timeout from the start of the request, not from now.
      request.setTimeout(TIME_PER_STRIDE.plusNanos(System.nanoTime() - startNanos).toMillis());
    }
  }

  @Override
  public void onAllDataRead() {
    end(null);
  }

  @Override
  public void onTimeout(AsyncEvent event) {
    end(ArrivingBytes.tooSlow());
  }

  /** The connection is broken, so nobody is left to answer. */
  @Override
  public void onError(Throwable failure) {
    sink.close();
    if (!ended) {
      ended = true;
      request.complete();
    }
  }

  @Override
  public void onError(AsyncEvent event) {
    onError(event.getThrowable());
  }

  @Override
  public void onComplete(AsyncEvent event) {
    sink.close();
  }

  @Override
  public void onStartAsync(AsyncEvent event) {
    event.getAsyncContext().addListener(this);
  }

  private void end(@Nullable Refusal unfinished) {
    if (!ended) {
      ended = true;
      sink.end(request, unfinished);
    }
  }
}
