package dev.turnbook.api.http;

import com.google.rpc.Code;
import dev.turnbook.application.request.RequestFailure;

/** The codes that OTLP's errors carry, over HTTP and gRPC alike. */
public final class RpcCodes {
  private RpcCodes() {}

  public static int of(RequestFailure failure) {
    Code code =
        switch (failure.status()) {
          case 401 -> Code.UNAUTHENTICATED;
          case 403 -> Code.PERMISSION_DENIED;
          case 413 -> Code.RESOURCE_EXHAUSTED;
          case 500 -> Code.INTERNAL;
          case 503 -> Code.UNAVAILABLE;
          default -> Code.INVALID_ARGUMENT;
        };
    return code.getNumber();
  }
}
