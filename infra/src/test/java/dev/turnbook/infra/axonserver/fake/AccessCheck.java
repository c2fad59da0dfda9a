package dev.turnbook.infra.axonserver.fake;

import io.axoniq.axonserver.connector.impl.Headers;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import org.jspecify.annotations.Nullable;

/** Refuses calls that lack the token or name another context. */
record AccessCheck(String context, @Nullable String token) implements ServerInterceptor {
  @Override
  public <Q, A> ServerCall.Listener<Q> interceptCall(
      ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
    String method = call.getMethodDescriptor().getFullMethodName();
    String givenToken = headers.get(Headers.ACCESS_TOKEN);
    if (token != null && givenToken == null) {
      return refuse(call, ServerError.TOKEN_MISSING, "No token for " + method);
    }
    if (token != null && !token.equals(givenToken)) {
      return refuse(call, ServerError.TOKEN_INVALID, "Invalid token for " + method);
    }
    String givenContext = headers.get(Headers.CONTEXT);
    if (!context.equals(givenContext)) {
      return refuse(call, ServerError.CONTEXT_NOT_FOUND, "Unknown context " + givenContext);
    }
    return next.startCall(call, headers);
  }

  private static <Q, A> ServerCall.Listener<Q> refuse(
      ServerCall<Q, A> call, ServerError error, String message) {
    call.close(error.status(message), error.trailers());
    return new ServerCall.Listener<>() {};
  }
}
