package dev.turnbook.command.provider.pull;

import static java.util.Objects.requireNonNull;

import dev.turnbook.command.conversation.ChatName;
import dev.turnbook.command.conversation.KeyedIds;
import dev.turnbook.command.ingest.merge.TraceKey;
import dev.turnbook.command.ingest.receiver.TraceReceiver;
import dev.turnbook.command.provider.integration.Integration;
import dev.turnbook.command.provider.integration.Integrations;
import dev.turnbook.command.provider.integration.Provider;
import dev.turnbook.command.provider.integration.ProviderClient;
import dev.turnbook.command.provider.integration.ProviderFailure;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.shared.failure.Refusal;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Pulls one chat from one connection, and notes on the connection how that went. */
@Component
public class Puller {
  private final Map<Provider, TraceSource> sources;
  private final ProviderClient client;
  private final Integrations integrations;
  private final TraceReceiver receiver;
  private final ChatTraces known;
  private final KeyedIds ids;
  private final Clock clock;

  /** A pull that fails can have brought in some traces, each of them whole. */
  public record Result(int traces, @Nullable ProviderFailure failure) {}

  Puller(
      List<TraceSource> sources,
      ProviderClient client,
      Integrations integrations,
      TraceReceiver receiver,
      ChatTraces known,
      KeyedIds ids,
      Clock clock) {
    this.sources =
        sources.stream().collect(Collectors.toMap(TraceSource::provider, source -> source));
    this.client = client;
    this.integrations = integrations;
    this.receiver = receiver;
    this.known = known;
    this.ids = ids;
    this.clock = clock;
  }

  /** The workspace's integrations that can be pulled from. */
  public List<Integration> connections(String workspace) {
    return integrations.of(workspace).stream()
        .filter(each -> sources.containsKey(each.type()))
        .toList();
  }

  /** Returns once the traces are in the inbox, or {@code time} is up. */
  public Result pull(Integration connection, String externalId, Instant startedAt, Duration time)
      throws InterruptedException {
    return pull(connection, externalId, startedAt, time, new PullProgress("", clock.instant()));
  }

  /** Leaves out the traces that earlier attempts fetched, and adds its own to {@code progress}. */
  public Result pull(
      Integration connection,
      String externalId,
      Instant startedAt,
      Duration time,
      PullProgress progress)
      throws InterruptedException {
    String conversation = ids.of(connection.workspace(), ChatName.chat(externalId));
    AtomicInteger traces = new AtomicInteger();
    try {
      requireNonNull(sources.get(connection.type()))
          .read(
              new ProviderRequests(client, connection, time),
              ChatQuery.of(externalId, startedAt, clock.instant(), progress),
              spans -> {
                if (!spans.isEmpty()
                    && !known.isTaken(
                        new TraceKey(connection.workspace(), spans.get(0).traceId()),
                        conversation)) {
                  receive(connection, spans);
                  traces.incrementAndGet();
                }
              });
    } catch (ProviderFailure e) {
      integrations.noteFailure(connection, e.detail());
      return new Result(traces.get(), e);
    }
    integrations.noteSuccess(connection);
    return new Result(traces.get(), null);
  }

  private void receive(Integration connection, List<ReceivedSpan> spans) {
    Optional<String> rejected;
    try {
      rejected = receiver.receive(connection.caller(), spans);
    } catch (Refusal e) {
      throw new ProviderFailure("A trace could not be stored yet: " + e.detail());
    }
    if (rejected.isPresent()) {
      throw new ProviderFailure("A trace was not kept whole: " + rejected.get(), 413, null);
    }
  }
}
