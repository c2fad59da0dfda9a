package dev.turnbook.infra.axonserver.fake;

import io.axoniq.axonserver.grpc.ErrorMessage;
import io.axoniq.axonserver.grpc.command.CommandResponse;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;

/** Axon Server's error codes, each with the gRPC status that it travels under. */
enum ServerError {
  TOKEN_MISSING("AXONIQ-1000", Status.Code.PERMISSION_DENIED),
  TOKEN_INVALID("AXONIQ-1001", Status.Code.PERMISSION_DENIED),
  CONTEXT_NOT_FOUND("AXONIQ-1302", Status.Code.NOT_FOUND),
  INVALID_SEQUENCE("AXONIQ-2000", Status.Code.OUT_OF_RANGE),
  NO_HANDLER("AXONIQ-4000", Status.Code.NOT_FOUND),
  HANDLER_LOST("AXONIQ-4001", Status.Code.CANCELLED);

  private static final Metadata.Key<String> CODE =
      Metadata.Key.of("AxonIQ-ErrorCode", Metadata.ASCII_STRING_MARSHALLER);

  private final String code;
  private final Status.Code status;

  ServerError(String code, Status.Code status) {
    this.code = code;
    this.status = status;
  }

  Status status(String message) {
    return status.toStatus().withDescription("[" + code + "] " + message);
  }

  Metadata trailers() {
    Metadata trailers = new Metadata();
    trailers.put(CODE, code);
    return trailers;
  }

  StatusRuntimeException exception(String message) {
    return status(message).asRuntimeException(trailers());
  }

  /** A command's failure travels as an ordinary response. */
  CommandResponse response(String commandId, String message) {
    return CommandResponse.newBuilder()
        .setRequestIdentifier(commandId)
        .setErrorCode(code)
        .setErrorMessage(ErrorMessage.newBuilder().setErrorCode(code).setMessage(message))
        .build();
  }
}
