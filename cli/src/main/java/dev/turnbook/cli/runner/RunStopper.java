package dev.turnbook.cli.runner;

import dev.turnbook.cli.client.ApiClient;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Tells the server of a run that ends before its last test, also when a signal ends it. */
final class RunStopper implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private final ApiClient api;
  private final String runPath;
  private final Thread hook = new Thread(this::onSignal, "run-stopper");
  private volatile boolean signalled;
  private boolean finished;

  private RunStopper(ApiClient api, String runPath) {
    this.api = api;
    this.runPath = runPath;
  }

  static RunStopper watching(ApiClient api, String runPath) {
    RunStopper stopper = new RunStopper(api, runPath);
    Runtime.getRuntime().addShutdownHook(stopper.hook);
    return stopper;
  }

  boolean wasSignalled() {
    return signalled;
  }

  /** The server has ended every test, so there is nothing to stop. */
  void noteFinished() {
    finished = true;
  }

  @Override
  public void close() {
    if (!signalled) {
      Runtime.getRuntime().removeShutdownHook(hook);
      if (!finished) {
        stop();
      }
    }
  }

  private void onSignal() {
    signalled = true;
    stop();
  }

  /** A failure is ignored, since the server also stops a run whose runner falls silent. */
  private void stop() {
    CompletableFuture.runAsync(() -> api.create(runPath + "/stop", Map.of()))
        .orTimeout(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
        .exceptionally(failure -> null)
        .join();
  }
}
