package dev.turnbook.api.grpc;

import dev.turnbook.api.http.RefusedExports;
import io.grpc.Metadata;
import io.grpc.ServerStreamTracer;
import io.grpc.Status;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;

/**
 * Times one call, and counts it if it is refused. Micrometer's interceptor would miss the status of
 * a call that gRPC itself ends, as it does when a message is past the size limit.
 */
final class CallMeter extends ServerStreamTracer {
  private final MeterRegistry meters;
  private final RefusedExports refused;
  private final Timer.Sample sample;

  /** Only a method that the server has is named, so that callers cannot invent tags. */
  private volatile String method = "UNKNOWN";

  private CallMeter(MeterRegistry meters, RefusedExports refused) {
    this.meters = meters;
    this.refused = refused;
    this.sample = Timer.start(meters);
  }

  static ServerStreamTracer.Factory factory(MeterRegistry meters, RefusedExports refused) {
    return new ServerStreamTracer.Factory() {
      @Override
      public ServerStreamTracer newServerStreamTracer(String method, Metadata headers) {
        return new CallMeter(meters, refused);
      }
    };
  }

  @Override
  public void serverCallStarted(ServerCallInfo<?, ?> call) {
    method = call.getMethodDescriptor().getFullMethodName();
  }

  @Override
  public void streamClosed(Status status) {
    refused.count(status.getCode().value());
    sample.stop(
        meters.timer("grpc.server.calls", "method", method, "status", status.getCode().name()));
  }
}
