package dev.turnbook.api.grpc;

import static java.util.Objects.requireNonNull;

import dev.turnbook.api.http.RpcCodes;
import dev.turnbook.application.access.keys.KeyAuthenticator;
import dev.turnbook.application.request.RequestFailure;
import dev.turnbook.command.http.body.Body;
import dev.turnbook.command.http.body.BodyLimit;
import dev.turnbook.command.http.body.MemoryBudget;
import dev.turnbook.command.ingest.receiver.Receiver;
import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Scope;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.ServerCall;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** One call of {@code Export}. Messages stay bytes, so that they are read as over HTTP. */
final class ExportCall extends ServerCall.Listener<InputStream> {
  private static final int CHUNK_BYTES = 16 * 1024;
  private static final Metadata.Key<String> AUTHORIZATION =
      Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);

  private static final MethodDescriptor.Marshaller<InputStream> AS_IS =
      new MethodDescriptor.Marshaller<>() {
        @Override
        public InputStream stream(InputStream message) {
          return message;
        }

        @Override
        public InputStream parse(InputStream message) {
          return message;
        }
      };

  private final ServerCall<InputStream, InputStream> call;
  private final MessageArrival arrival = MessageArrival.current();
  private final MemoryBudget budget;
  private final BodyLimit limit;
  private final Receiver receiver;
  private @Nullable Caller caller;
  private boolean closed;

  private ExportCall(
      ServerCall<InputStream, InputStream> call,
      MemoryBudget budget,
      BodyLimit limit,
      Receiver receiver) {
    this.budget = budget;
    this.limit = limit;
    this.call = call;
    this.receiver = receiver;
  }

  static ServerServiceDefinition service(
      String name, KeyAuthenticator keys, MemoryBudget budget, BodyLimit limit, Receiver receiver) {
    return ServerServiceDefinition.builder(name)
        .addMethod(
            MethodDescriptor.newBuilder(AS_IS, AS_IS)
                .setType(MethodDescriptor.MethodType.UNARY)
                .setFullMethodName(name + "/Export")
                .build(),
            (call, headers) -> {
              ExportCall export = new ExportCall(call, budget, limit, receiver);
              export.begin(keys, headers);
              return export;
            })
        .build();
  }

  /** The message is asked for only once the key is known. */
  private void begin(KeyAuthenticator keys, Metadata headers) {
    try {
      caller =
          keys.authorize(
                  KeyAuthenticator.bearer(headers.get(AUTHORIZATION)),
                  Scope.INGEST,
                  "gRPC " + call.getMethodDescriptor().getFullMethodName())
              .caller();
      call.request(1);
      arrival.whenRefused(this::fail);
    } catch (RuntimeException e) {
      fail(e);
    }
  }

  @Override
  public void onMessage(InputStream message) {
    try (Body body = new Body(budget, limit, -1, null)) {
      body.complete();
      copy(message, body);
      if (isClosed()) {
        return; // The memory budget refused the call just as its last bytes came.
      }

      answer(
          receiver
              .receive(requireNonNull(caller), OtlpEncoding.PROTOBUF, body.bytes())
              .toByteArray());
    } catch (RuntimeException e) {
      fail(e);
    }
  }

  @Override
  public void onHalfClose() {
    fail(Refusal.invalid("The call has no export request"));
  }

  private void copy(InputStream message, Body body) {
    arrival.release();
    byte[] chunk = new byte[CHUNK_BYTES];
    try (message) {
      for (int count = message.read(chunk); count >= 0; count = message.read(chunk)) {
        body.append(chunk, count);
      }
    } catch (StatusRuntimeException pastTheLimit) {
      throw limit.exceededBy("The decompressed message");
    } catch (IOException e) {
      throw Refusal.invalid("The message cannot be decompressed: " + e.getMessage());
    }
  }

  private void fail(RuntimeException thrown) {
    RequestFailure failure = RequestFailure.of(thrown);
    close(Status.fromCodeValue(RpcCodes.of(failure)).withDescription(failure.detail()));
  }

  private synchronized boolean isClosed() {
    return closed;
  }

  private synchronized void answer(byte[] response) {
    if (!closed) {
      call.sendHeaders(new Metadata());
      call.sendMessage(new ByteArrayInputStream(response));
      close(Status.OK);
    }
  }

  /** The memory budget may end a call from another thread. */
  private synchronized void close(Status status) {
    if (!closed) {
      closed = true;
      call.close(status, new Metadata());
    }
  }
}
