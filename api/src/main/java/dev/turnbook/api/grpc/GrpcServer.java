package dev.turnbook.api.grpc;

import dev.turnbook.api.http.RefusedExports;
import dev.turnbook.application.access.keys.KeyAuthenticator;
import dev.turnbook.application.settings.Settings;
import dev.turnbook.command.http.body.BodyLimit;
import dev.turnbook.command.http.body.MemoryBudget;
import dev.turnbook.command.http.body.RequestBodies;
import dev.turnbook.command.ingest.receiver.LogReceiver;
import dev.turnbook.command.ingest.receiver.TraceReceiver;
import dev.turnbook.shared.failure.OperatorError;
import io.grpc.Decompressor;
import io.grpc.DecompressorRegistry;
import io.grpc.Server;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.springframework.context.SmartLifecycle;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/** Listens on {@code TURNBOOK_GRPC_PORT}. */
@Component
public class GrpcServer implements SmartLifecycle {
  private static final int THREADS = 16;
  private static final int WINDOW_BYTES = 1 << 20;
  private static final int CALLS_PER_CONNECTION = 64;
  private static final Duration DRAIN = Duration.ofSeconds(20);

  private final ExecutorService threads =
      Executors.newFixedThreadPool(THREADS, new CustomizableThreadFactory("grpc-"));
  private final Server server;
  private volatile boolean running;

  GrpcServer(
      Settings settings,
      KeyAuthenticator keys,
      TraceReceiver traces,
      LogReceiver logs,
      MemoryBudget budget,
      MeterRegistry meters,
      RefusedExports refusedExports) {
    BodyLimit limit = settings.exportLimit();
    server =
        NettyServerBuilder.forAddress(new InetSocketAddress(settings.host(), settings.grpcPort()))
            .executor(threads)
            .addStreamTracerFactory(MessageArrival.factory(budget.arrivals()))
            .addStreamTracerFactory(CallMeter.factory(meters, refusedExports))
            // What a call may send before its message is asked for, and so before it is counted.
            .flowControlWindow(WINDOW_BYTES)
            .maxConcurrentCallsPerConnection(CALLS_PER_CONNECTION)
            .maxInboundMessageSize(limit.bytes())
            // By default a client that pings more often than every five minutes is cut off.
            .permitKeepAliveTime(5, TimeUnit.SECONDS)
            .permitKeepAliveWithoutCalls(true)
            .decompressorRegistry(
                DecompressorRegistry.getDefaultInstance()
                    .with(new Inflater("zstd"), true)
                    .with(new Inflater("deflate"), true))
            .addService(
                ExportCall.service(
                    "opentelemetry.proto.collector.trace.v1.TraceService",
                    keys,
                    budget,
                    limit,
                    traces))
            .addService(
                ExportCall.service(
                    "opentelemetry.proto.collector.logs.v1.LogsService", keys, budget, limit, logs))
            .build();
  }

  private record Inflater(String encoding) implements Decompressor {
    @Override
    public String getMessageEncoding() {
      return encoding;
    }

    @Override
    public InputStream decompress(InputStream packed) throws IOException {
      return RequestBodies.inflater(encoding, packed);
    }
  }

  public int port() {
    return server.getPort();
  }

  @Override
  public void start() {
    try {
      server.start();
    } catch (IOException e) {
      throw new OperatorError(
          "Cannot listen for gRPC: " + e.getMessage() + ". Set TURNBOOK_GRPC_PORT.", e);
    }
    running = true;
  }

  @Override
  public void stop() {
    running = false;
    try {
      server.shutdown().awaitTermination(DRAIN.toSeconds(), TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    server.shutdownNow();
    threads.shutdown();
  }

  @Override
  public boolean isRunning() {
    return running;
  }
}
