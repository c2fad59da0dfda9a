package dev.turnbook.infra.axonserver.fake;

import io.axoniq.axonserver.grpc.InstructionAck;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;

/** What the services share in answering a call. */
final class Replies {
  private Replies() {}

  static <T> void answer(StreamObserver<T> caller, T reply) {
    caller.onNext(reply);
    caller.onCompleted();
  }

  /** Without a cancel handler, gRPC throws at whoever writes to a caller that has left. */
  static void tolerateCancel(StreamObserver<?> caller) {
    ((ServerCallStreamObserver<?>) caller).setOnCancelHandler(() -> {});
  }

  static InstructionAck ack(String instructionId) {
    return InstructionAck.newBuilder().setInstructionId(instructionId).setSuccess(true).build();
  }
}
