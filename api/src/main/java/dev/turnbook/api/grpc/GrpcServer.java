package dev.turnbook.api.grpc;

import dev.turnbook.api.http.RefusedExports;
import dev.turnbook.application.access.keys.KeyAuthenticator;
import dev.turnbook.application.settings.Settings;
import dev.turnbook.command.http.body.BodyLimit;
import dev.turnbook.command.http.body.ContentEncodings;
import dev.turnbook.command.http.body.MemoryBudget;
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
  private static final Duration SHUTDOWN_GRACE = Duration.ofSeconds(20);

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
            // The bytes that a call may send before the memory budget counts its message.
            .flowControlWindow(WINDOW_BYTES)
            .maxConcurrentCallsPerConnection(CALLS_PER_CONNECTION)
            .maxInboundMessageSize(limit.bytes())
            // By default a client that pings more often than every five minutes is cut off.
            .permitKeepAliveTime(5, TimeUnit.SECONDS)
            .permitKeepAliveWithoutCalls(true)
            .decompressorRegistry(
                DecompressorRegistry.getDefaultInstance()
                    .with(new ContentDecompressor("zstd"), true)
                    .with(new ContentDecompressor("deflate"), true))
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

  private record ContentDecompressor(String encoding) implements Decompressor {
    @Override
    public String getMessageEncoding() {
      return encoding;
    }

    @Override
    public InputStream decompress(InputStream packed) throws IOException {
      return ContentEncodings.decompress(encoding, packed);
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
      server.shutdown().awaitTermination(SHUTDOWN_GRACE.toSeconds(), TimeUnit.SECONDS);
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
