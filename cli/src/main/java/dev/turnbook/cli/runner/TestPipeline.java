package dev.turnbook.cli.runner;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.turnbook.cli.client.ApiClient;
import dev.turnbook.shared.failure.OperatorError;
import dev.turnbook.shared.failure.Refusal;
import java.time.Duration;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Plays tests side by side. Chats and checks have threads of their own, so the next chat begins
 * while a test waits for its traces.
 */
final class TestPipeline implements AutoCloseable {
  /** Bounds the chats that are held in memory until their check. */
  private static final int MAX_UNCHECKED = 100;

  /** After so many tests in a row, the server is taken to be gone. */
  private static final int MAX_SERVER_FAULTS = 5;

  private final ApiClient api;
  private final Agent agent;
  private final Duration traceWait;
  private final ExecutorService chatThreads;
  private final ExecutorService checkThreads;
  private final CompletionService<TestOutcome> checks;
  private final Semaphore unchecked = new Semaphore(MAX_UNCHECKED);
  private final AtomicInteger serverFaults = new AtomicInteger();

  TestPipeline(ApiClient api, Agent agent, int parallel, Duration traceWait) {
    this.api = api;
    this.agent = agent;
    this.traceWait = traceWait;
    chatThreads = threads("chat-%d", parallel);
    checkThreads = threads("check-%d", parallel);
    checks = new ExecutorCompletionService<>(checkThreads);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // nextToEnd takes the check's future.
  void add(PlannedTest test) {
    FutureTask<TestPlay> chat = new FutureTask<>(() -> chat(test));
    chatThreads.execute(
        () -> {
          chat.run();
          if (!checkThreads.isShutdown()) {
            checks.submit(() -> check(test, chat));
          }
        });
  }

  TestOutcome nextToEnd() throws InterruptedException {
    try {
      return checks.take().get();
    } catch (ExecutionException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    checkThreads.shutdownNow();
    chatThreads.shutdownNow();
  }

  private TestPlay chat(PlannedTest test) throws InterruptedException {
    unchecked.acquire();
    requireServer();
    TestPlay play = new TestPlay(api, test);
    play.chatWith(agent);
    return play;
  }

  private TestOutcome check(PlannedTest test, Future<TestPlay> chat)
      throws InterruptedException, ExecutionException {
    try {
      TestPlay play = chat.get();
      requireServer();
      TestOutcome outcome = play.check(traceWait);
      serverFaults.set(0);
      return outcome;
    } catch (ExecutionException e) {
      Throwable cause = requireNonNull(e.getCause());
      if (cause instanceof OperatorError || cause instanceof Refusal) {
        return lost(test, cause);
      }
      throw e;
    } catch (OperatorError | Refusal e) {
      return lost(test, e);
    } finally {
      unchecked.release();
    }
  }

  private TestOutcome lost(PlannedTest test, Throwable fault) {
    if (fault instanceof OperatorError) {
      serverFaults.incrementAndGet();
    }
    return TestOutcome.lost(test, String.valueOf(fault.getMessage()), Duration.ZERO);
  }

  private void requireServer() {
    if (serverFaults.get() >= MAX_SERVER_FAULTS) {
      throw new OperatorError("Given up, since Turnbook's server failed the tests before it.");
    }
  }

  private static ExecutorService threads(String name, int count) {
    return Executors.newFixedThreadPool(
        count, new ThreadFactoryBuilder().setDaemon(true).setNameFormat(name).build());
  }
}
