package dev.turnbook.command.provider.voice;

import dev.turnbook.command.provider.integration.Integration;
import dev.turnbook.command.provider.integration.Integrations;
import dev.turnbook.shared.failure.Failures;
import dev.turnbook.shared.failure.Refusal;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/** The live voice calls that this node follows, each on a thread of its own. */
@Component
class LiveCallMonitors implements SmartLifecycle {
  private static final Logger log = LoggerFactory.getLogger(LiveCallMonitors.class);
  private static final int MAX_PER_NODE = 100;
  private static final int MAX_PER_WORKSPACE = 25;

  private final Map<Key, LiveCallMonitor> monitors = new HashMap<>();
  private final ExecutorService threads =
      Executors.newCachedThreadPool(new CustomizableThreadFactory("monitoring-"));
  private final LiveCallMonitor.Services services;
  private volatile boolean running;

  private record Key(String workspace, String callId) {}

  LiveCallMonitors(
      ElevenLabsApi api, VoiceCallSender intake, Integrations integrations, Clock clock) {
    this.services = new LiveCallMonitor.Services(api, intake, integrations, clock);
  }

  /** Returns once connected, or false when the voice call is followed already. */
  boolean start(Integration integration, String callId) throws InterruptedException {
    Key key = new Key(integration.workspace(), callId);
    LiveCallMonitor monitor = new LiveCallMonitor(services, integration, callId);
    if (!add(key, monitor)) {
      return false;
    }
    try {
      MonitorSocket socket = monitor.connect();
      threads.execute(() -> follow(key, monitor, socket));
      return true;
    } catch (RuntimeException | InterruptedException e) {
      remove(key);
      throw e;
    }
  }

  @Override
  public void start() {
    running = true;
  }

  /**
   * Interrupts only monitors that wait for the provider, since an interrupt could cut a write
   * short.
   */
  @Override
  public void stop() {
    running = false;
    synchronized (this) {
      monitors.values().forEach(LiveCallMonitor::stop);
    }
    threads.shutdown();
    try {
      if (!threads.awaitTermination(3, TimeUnit.SECONDS)) {
        threads.shutdownNow();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public boolean isRunning() {
    return running;
  }

  /** Stops after the web server, which starts monitors. */
  @Override
  public int getPhase() {
    return 1;
  }

  private void follow(Key key, LiveCallMonitor monitor, MonitorSocket socket) {
    try {
      monitor.follow(socket);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (RuntimeException e) {
      log.warn("Monitoring a call failed: {}", Failures.describe(e));
      if (!Failures.isOutage(e)) {
        monitor.note("Monitoring stopped. The server's log has the cause.");
      }
    } finally {
      remove(key);
    }
  }

  private synchronized boolean add(Key key, LiveCallMonitor monitor) {
    if (monitors.containsKey(key)) {
      return false;
    }
    if (monitors.size() >= MAX_PER_NODE
        || monitors.keySet().stream().filter(each -> each.workspace.equals(key.workspace)).count()
            >= MAX_PER_WORKSPACE) {
      throw new Refusal(
          Refusal.Reason.CONFLICT,
          "A node monitors at most %d calls at once, and %d for one workspace"
              .formatted(MAX_PER_NODE, MAX_PER_WORKSPACE));
    }
    monitors.put(key, monitor);
    return true;
  }

  private synchronized void remove(Key key) {
    monitors.remove(key);
  }
}
