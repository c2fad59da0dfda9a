package dev.turnbook.infra.axon;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.turnbook.application.database.SqlDatabase;
import dev.turnbook.application.settings.DataFolder;
import dev.turnbook.application.settings.Settings;
import dev.turnbook.shared.failure.Failures;
import dev.turnbook.shared.work.Heap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.axonframework.config.ProcessingGroup;
import org.axonframework.eventhandling.EventProcessingException;
import org.axonframework.eventhandling.EventTrackerStatus;
import org.axonframework.eventhandling.PropagatingErrorHandler;
import org.axonframework.eventhandling.SimpleEventHandlerInvoker;
import org.axonframework.eventhandling.TrackingEventProcessor;
import org.axonframework.eventhandling.TrackingEventProcessorConfiguration;
import org.axonframework.eventhandling.tokenstore.TokenStore;
import org.axonframework.eventsourcing.eventstore.EventStore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.stereotype.Component;

/**
 * Runs an Axon event processor for each {@link ProcessingGroup} that a bean names, from the start
 * of the event log and on one node at a time. A batch of events and the processor's token share one
 * transaction of the write database, and a batch that fails is tried again until it succeeds.
 */
@Component
class EventProcessors implements SmartLifecycle {
  private static final Logger log = LoggerFactory.getLogger(EventProcessors.class);
  private static final int EVENTS_PER_TRANSACTION = 256;

  private final Map<String, TrackingEventProcessor> processors = new ConcurrentHashMap<>();
  private final ListableBeanFactory beans;
  private final EventStore events;
  private final AxonTransactions transactions;
  private final TokenStore tokens;

  EventProcessors(
      ListableBeanFactory beans,
      EventStore events,
      SqlDatabase database,
      Settings settings,
      DataFolder folder) {
    this.beans = beans;
    this.events = events;
    this.transactions = new AxonTransactions(database.transactions());
    this.tokens =
        settings.engines().databaseUrl() == null
            ? TokenTable.onSqlite(database)
            : TokenTable.onPostgres(
                database, folder.keep(DataFolder.NODE_ID, UUID.randomUUID().toString()));
  }

  @Override
  public void start() {
    beans.getBeansWithAnnotation(ProcessingGroup.class).values().stream()
        .collect(groupingBy(EventProcessors::groupOf))
        .forEach((group, handlers) -> processors.put(group, processor(group, handlers)));
    processors.values().forEach(TrackingEventProcessor::start);
  }

  /** Calls the group's reset handlers, and hands it the event log again from the start. */
  void replay(String group) {
    TrackingEventProcessor processor = requireNonNull(processors.get(group), group);
    processor.shutDown();
    try {
      processor.resetTokens();
    } finally {
      processor.start();
    }
  }

  @Override
  public void stop() {
    processors.values().stream()
        .map(TrackingEventProcessor::shutdownAsync)
        .toList()
        .forEach(CompletableFuture::join);
    processors.clear();
  }

  @Override
  public boolean isRunning() {
    return !processors.isEmpty();
  }

  /** Starts before the web server and stops after it. */
  @Override
  public int getPhase() {
    return 0;
  }

  private static String groupOf(Object bean) {
    return requireNonNull(AnnotationUtils.findAnnotation(bean.getClass(), ProcessingGroup.class))
        .value();
  }

  private TrackingEventProcessor processor(String group, List<Object> handlers) {
    return TrackingEventProcessor.builder()
        .name(group)
        .messageSource(events)
        .tokenStore(tokens)
        .transactionManager(transactions)
        .eventHandlerInvoker(
            SimpleEventHandlerInvoker.builder()
                .eventHandlers(handlers)
                // Axon's default would log the failure and skip the event.
                .listenerInvocationErrorHandler(PropagatingErrorHandler.instance())
                .build())
        // Axon retries an exception, but an Error would end the processor.
        .errorHandler(
            failure -> {
              Heap.noteIfExhausted(failure.error());
              throw new EventProcessingException("An event handler failed", failure.error());
            })
        .trackingEventProcessorConfiguration(
            TrackingEventProcessorConfiguration.forSingleThreadedProcessing()
                .andBatchSize(EVENTS_PER_TRANSACTION)
                .andInitialTrackingToken(source -> null)
                .andEventTrackerStatusChangeListener(
                    segments -> segments.values().forEach(status -> logFailure(group, status))))
        .build();
  }

  private static void logFailure(String group, EventTrackerStatus status) {
    if (status.isErrorState() && !status.trackerRemoved()) {
      log.warn(
          "The event processor {} failed, and will try again: {}",
          group,
          Failures.describe(status.getError()));
    }
  }
}
