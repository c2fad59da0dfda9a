package dev.turnbook.infra.axonserver.fake;

import io.axoniq.axonserver.grpc.control.ClientIdentification;
import io.axoniq.axonserver.grpc.control.NodeInfo;
import io.axoniq.axonserver.grpc.control.PlatformInboundInstruction;
import io.axoniq.axonserver.grpc.control.PlatformInfo;
import io.axoniq.axonserver.grpc.control.PlatformOutboundInstruction;
import io.axoniq.axonserver.grpc.control.PlatformServiceGrpc;
import io.grpc.stub.StreamObserver;
import java.util.function.IntSupplier;

/** Routes every client to this node and acknowledges its instructions, heartbeats included. */
final class PlatformService extends PlatformServiceGrpc.PlatformServiceImplBase {
  private final IntSupplier port;

  PlatformService(IntSupplier port) {
    this.port = port;
  }

  @Override
  public void getPlatformServer(ClientIdentification client, StreamObserver<PlatformInfo> caller) {
    NodeInfo self =
        NodeInfo.newBuilder()
            .setNodeName("fake")
            .setHostName(FakeAxonServer.HOST)
            .setGrpcPort(port.getAsInt())
            .build();
    Replies.answer(
        caller, PlatformInfo.newBuilder().setPrimary(self).setSameConnection(true).build());
  }

  @Override
  public StreamObserver<PlatformInboundInstruction> openStream(
      StreamObserver<PlatformOutboundInstruction> client) {
    Replies.tolerateCancel(client);
    return new StreamObserver<>() {
      @Override
      public void onNext(PlatformInboundInstruction instruction) {
        String id = instruction.getInstructionId();
        if (!id.isEmpty()) {
          client.onNext(PlatformOutboundInstruction.newBuilder().setAck(Replies.ack(id)).build());
        }
      }

      @Override
      public void onError(Throwable cause) {}

      @Override
      public void onCompleted() {
        client.onCompleted();
      }
    };
  }
}
