package dev.turnbook.command.provider.voice;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.turnbook.command.http.outbound.OutboundClient;
import dev.turnbook.command.provider.integration.ProviderFailure;
import java.net.URI;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** One connection to the monitoring WebSocket, read a message at a time. */
final class MonitorSocket implements WebSocket.Listener, AutoCloseable {
  private static final int MAX_MESSAGE_CHARS = 1 << 20;
  private static final Duration HANDSHAKE_TIMEOUT = Duration.ofSeconds(15);
  private static final Duration PING_AFTER = Duration.ofSeconds(20);
  private static final Duration DEAD_AFTER = Duration.ofSeconds(60);

  sealed interface Event {}

  record Text(String json) implements Event {}

  /** The provider closed the connection in good order. */
  record Ended() implements Event {}

  record Broken(ProviderFailure failure) implements Event {}

  private final BlockingQueue<Event> events = new LinkedBlockingQueue<>();
  private final StringBuilder partial = new StringBuilder();
  private volatile @Nullable WebSocket socket;
  private volatile long heardNanos = System.nanoTime();
  private long pingedNanos = heardNanos;

  private MonitorSocket() {}

  static MonitorSocket open(URI address, String apiKey) throws InterruptedException {
    MonitorSocket listener = new MonitorSocket();
    CompletableFuture<WebSocket> opening =
        OutboundClient.HTTP
            .newWebSocketBuilder()
            .header(ElevenLabsApi.KEY_HEADER, apiKey)
            .connectTimeout(HANDSHAKE_TIMEOUT)
            .buildAsync(address, listener);
    try {
      listener.socket = opening.get(2 * HANDSHAKE_TIMEOUT.toSeconds(), TimeUnit.SECONDS);
      return listener;
    } catch (ExecutionException e) {
      if (e.getCause() instanceof WebSocketHandshakeException refused) {
        int status = refused.getResponse().statusCode();
        throw new ProviderFailure(
            "The provider answered %d to monitoring%s".formatted(status, meaning(status)),
            status,
            null);
      }
      throw failure(requireNonNullElse(e.getCause(), e));
    } catch (TimeoutException e) {
      throw failure(e);
    } finally {
      if (listener.socket == null) {
        var unused = opening.thenAccept(WebSocket::abort);
      }
    }
  }

  /** Null when nothing came in time. The next message is asked for only once this one is taken. */
  @Nullable Event next(Duration wait) throws InterruptedException {
    Event event = events.poll(wait.toMillis(), TimeUnit.MILLISECONDS);
    long now = System.nanoTime();
    if (event instanceof Text) {
      heardNanos = now;
      requireNonNull(socket).request(1);
    } else if (event == null && now - heardNanos > DEAD_AFTER.toNanos()) {
      return new Broken(new ProviderFailure("The monitoring connection went silent"));
    } else if (event == null && now - pingedNanos > PING_AFTER.toNanos()) {
      pingedNanos = now;
      var unused = requireNonNull(socket).sendPing(ByteBuffer.allocate(0));
    }
    return event;
  }

  @Override
  public @Nullable CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
    if (partial.length() + text.length() > MAX_MESSAGE_CHARS) {
      events.add(
          new Broken(
              new ProviderFailure(
                  "A monitoring message is larger than the limit of 1 MiB", 413, null)));
      return null;
    }
    partial.append(text);
    if (last) {
      events.add(new Text(partial.toString()));
      partial.setLength(0);
    } else {
      from.request(1);
    }
    return null;
  }

  @Override
  public @Nullable CompletionStage<?> onPong(WebSocket from, ByteBuffer message) {
    heardNanos = System.nanoTime();
    from.request(1);
    return null;
  }

  @Override
  public @Nullable CompletionStage<?> onClose(WebSocket from, int code, String reason) {
    events.add(
        code == WebSocket.NORMAL_CLOSURE
            ? new Ended()
            : new Broken(
                new ProviderFailure("The monitoring connection closed with the code " + code)));
    return null;
  }

  @Override
  public void onError(WebSocket from, Throwable error) {
    events.add(new Broken(failure(error)));
  }

  @Override
  public void close() {
    requireNonNull(socket).abort();
  }

  private static String meaning(int status) {
    return switch (status) {
      case 401, 403 -> ": the key needs write access, and the agent needs monitoring turned on";
      case 404 -> ": it has no such live call";
      default -> status / 100 == 3 ? ", and redirects are not followed" : "";
    };
  }

  private static ProviderFailure failure(Throwable cause) {
    return new ProviderFailure(
        "The monitoring connection failed: " + cause.getClass().getSimpleName());
  }
}
