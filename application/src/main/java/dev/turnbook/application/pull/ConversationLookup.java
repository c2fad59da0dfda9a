package dev.turnbook.application.pull;

import dev.turnbook.application.freshness.Freshness;
import dev.turnbook.command.conversation.ChatName;
import dev.turnbook.command.conversation.KeyedIds;
import dev.turnbook.command.privacy.erasure.ErasureStore;
import dev.turnbook.command.provider.integration.Integration;
import dev.turnbook.command.provider.integration.ProviderFailure;
import dev.turnbook.command.provider.pull.ChatTraces;
import dev.turnbook.command.provider.pull.PullSchedule;
import dev.turnbook.command.provider.pull.Puller;
import dev.turnbook.query.conversation.ConversationView;
import dev.turnbook.query.conversation.WindowReader;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.shared.failure.Outage;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.ExternalIds;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionOperations;

/** Finds a conversation by its chat id, pulling from the connections first if it has no traces. */
@Component
public class ConversationLookup implements AutoCloseable {
  private static final Duration PULL_TIME = Duration.ofSeconds(20);

  /** Keeps a provider that hangs from taking the threads that serve other workspaces. */
  private static final int MAX_PULLING_PER_WORKSPACE = 8;

  private final ExecutorService threads =
      Executors.newCachedThreadPool(work -> new Thread(work, "looking-up"));
  private final Map<String, Semaphore> places = new ConcurrentHashMap<>();
  private final KeyedIds ids;
  private final ErasureStore erasures;
  private final ChatTraces traces;
  private final Puller puller;
  private final PullSchedule schedule;
  private final TransactionOperations transactions;
  private final Freshness freshness;
  private final ReadModel readModel;
  private final WindowReader windows;
  private final Clock clock;

  ConversationLookup(
      KeyedIds ids,
      ErasureStore erasures,
      ChatTraces traces,
      Puller puller,
      PullSchedule schedule,
      TransactionOperations transactions,
      Freshness freshness,
      ReadModel readModel,
      WindowReader windows,
      Clock clock) {
    this.windows = windows;
    this.ids = ids;
    this.erasures = erasures;
    this.traces = traces;
    this.puller = puller;
    this.schedule = schedule;
    this.transactions = transactions;
    this.freshness = freshness;
    this.readModel = readModel;
    this.clock = clock;
  }

  /**
   * Takes a caller that has the read scope.
   *
   * @throws Refusal when the chat is erased or nowhere, or when a connection failed and may have it
   */
  public ConversationView find(Caller caller, String externalId) throws InterruptedException {
    String workspace = caller.workspace();
    String id = ids.of(workspace, ChatName.chat(ExternalIds.require("externalId", externalId)));
    if (erasures.latest(id).filter(erasure -> erasure.liftedAt() == null).isPresent()) {
      throw new Refusal(Refusal.Reason.ERASED, "The conversation was erased");
    }
    List<String> failures = new ArrayList<>();
    if (traces.hasAny(workspace, id)) {
      freshness.makeVisible(id);
    } else {
      failures.addAll(pull(workspace, id, externalId));
    }
    return readModel
        .read(rows -> windows.whole(workspace, id, rows))
        .orElseThrow(
            () ->
                failures.isEmpty()
                    ? Refusal.notFound(
                        "No conversation has the externalId " + Refusal.quote(externalId))
                    : Refusal.unavailable(
                        "The chat is not stored here, and a connection could not be read. "
                            + String.join("; ", failures)));
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }

  /** Returns the causes of the pulls that failed with nothing found. */
  private List<String> pull(String workspace, String id, String externalId)
      throws InterruptedException {
    List<Integration> connections = puller.connections(workspace);
    if (connections.isEmpty()) {
      return List.of();
    }
    Instant startedAt =
        readModel
            .read(rows -> rows.header(id))
            .map(ChatHeader::startedAt)
            .orElseGet(clock::instant);
    List<Puller.Result> results =
        pullAtOnce(
            workspace,
            connections.stream()
                .<Callable<Puller.Result>>map(
                    connection -> () -> puller.pull(connection, externalId, startedAt, PULL_TIME))
                .toList());
    boolean found = results.stream().anyMatch(result -> result.traces() > 0);
    if (found) {
      // No later lookup pulls a chat that has traces, so the schedule fetches what is late or left.
      transactions.executeWithoutResult(status -> schedule.plan(workspace, id));
      freshness.awaitAcknowledged();
    }
    List<String> failures = new ArrayList<>();
    for (int i = 0; i < results.size(); i++) {
      ProviderFailure failure = results.get(i).failure();
      if (failure != null) {
        String cause = connections.get(i).name() + ": " + failure.detail();
        if (results.get(i).traces() > 0) {
          throw Refusal.unavailable(
              "Only some of the chat's traces could be read. The read goes on in the background. "
                  + cause);
        }
        failures.add(cause);
      }
    }
    return failures;
  }

  private List<Puller.Result> pullAtOnce(String workspace, List<Callable<Puller.Result>> pulls)
      throws InterruptedException {
    Semaphore place =
        places.computeIfAbsent(workspace, key -> new Semaphore(MAX_PULLING_PER_WORKSPACE));
    if (!place.tryAcquire()) {
      throw Refusal.unavailable(
          "%d lookups are reading this workspace's connections; try again shortly"
              .formatted(MAX_PULLING_PER_WORKSPACE));
    }
    try {
      List<Puller.Result> results = new ArrayList<>();
      for (Future<Puller.Result> pull : threads.invokeAll(pulls)) {
        results.add(pull.get());
      }
      return results;
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause
          ? cause
          : new Outage("A lookup was broken off", e);
    } finally {
      place.release();
    }
  }
}
