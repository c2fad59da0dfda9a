package dev.turnbook.api.grpc;

import static java.util.Objects.requireNonNull;

import dev.turnbook.command.http.body.ArrivingBytes;
import dev.turnbook.shared.failure.Refusal;
import io.grpc.Context;
import io.grpc.Metadata;
import io.grpc.ServerStreamTracer;
import io.grpc.Status;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Counts a call's bytes against the memory budget while gRPC gathers its message. */
final class MessageArrival extends ServerStreamTracer {
  private static final Context.Key<MessageArrival> CURRENT = Context.key("arrival");

  private final CompletableFuture<Refusal> refusal = new CompletableFuture<>();
  private final ArrivingBytes.Claim claim;

  private MessageArrival(ArrivingBytes arrivals) {
    claim = arrivals.open(-1, refusal::complete);
  }

  static ServerStreamTracer.Factory factory(ArrivingBytes arrivals) {
    return new ServerStreamTracer.Factory() {
      @Override
      public ServerStreamTracer newServerStreamTracer(String method, Metadata headers) {
        return new MessageArrival(arrivals);
      }
    };
  }

  /** The arrival of the call that is being started on this thread. */
  static MessageArrival current() {
    return requireNonNull(CURRENT.get());
  }

  /** The action must end the call, which frees what gRPC has gathered. */
  @SuppressWarnings("FutureReturnValueIgnored") // Ending a call does not throw.
  void whenRefused(Consumer<Refusal> action) {
    refusal.thenAccept(action);
  }

  /** Stops counting the message, once a {@code Body} takes over its bytes. */
  void release() {
    claim.close();
  }

  @Override
  public Context filterContext(Context context) {
    return context.withValue(CURRENT, this);
  }

  @Override
  public void inboundWireSize(long bytes) {
    claim.add(bytes, bytes);
  }

  @Override
  public void inboundMessageRead(int number, long wireSize, long uncompressedSize) {
    claim.complete();
  }

  @Override
  public void streamClosed(Status status) {
    claim.close();
  }
}
