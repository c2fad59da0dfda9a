package dev.turnbook.infra.axonserver;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.ForwardingClientCall;
import io.grpc.ForwardingClientCallListener;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Remembers why Axon Server turned a call down. The connector reports that as an outage. */
final class LastRefusal implements ClientInterceptor {
  private volatile @Nullable String cause;

  Optional<String> cause() {
    return Optional.ofNullable(cause);
  }

  @Override
  public <Q, A> ClientCall<Q, A> interceptCall(
      MethodDescriptor<Q, A> method, CallOptions options, Channel next) {
    return new ForwardingClientCall.SimpleForwardingClientCall<>(next.newCall(method, options)) {
      @Override
      public void start(Listener<A> answers, Metadata headers) {
        super.start(
            new ForwardingClientCallListener.SimpleForwardingClientCallListener<>(answers) {
              @Override
              public void onClose(Status status, Metadata trailers) {
                if (!status.isOk()) {
                  cause =
                      status.getCause() == null
                          ? status.getCode() + " " + status.getDescription()
                          : status.getCause().getMessage();
                }
                super.onClose(status, trailers);
              }
            },
            headers);
      }
    };
  }
}
