package dev.turnbook.query.projection;

import dev.turnbook.query.history.log.EventLog;
import dev.turnbook.query.readmodel.Partitions;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.axonframework.common.transaction.NoTransactionManager;
import org.axonframework.eventhandling.DomainEventMessage;
import org.axonframework.eventhandling.EventMessage;
import org.axonframework.eventhandling.EventMessageHandler;
import org.axonframework.eventhandling.PropagatingErrorHandler;
import org.axonframework.eventhandling.SimpleEventHandlerInvoker;
import org.axonframework.eventhandling.TrackingEventProcessor;
import org.axonframework.eventhandling.TrackingEventProcessorConfiguration;
import org.axonframework.messaging.unitofwork.BatchingUnitOfWork;
import org.axonframework.messaging.unitofwork.CurrentUnitOfWork;
import org.jspecify.annotations.Nullable;

/**
 * The Axon streaming processor that feeds some partitions of the event log to a {@link Projector}.
 */
final class PartitionProcessor extends TrackingEventProcessor {
  private static final int BATCH_EVENTS = 2048;
  private static final long MAX_PAUSE_MILLIS = 1000;

  PartitionProcessor(EventLog eventLog, StoredProgress progress, Projector projector) {
    super(
        builder()
            .name("conversations")
            .messageSource(eventLog.store())
            .tokenStore(progress)
            // Rows commit first and progress follows. A crash in between repeats events,
            // harmlessly.
            .transactionManager(NoTransactionManager.instance())
            .storingTokensAfterProcessing()
            .eventHandlerInvoker(
                SimpleEventHandlerInvoker.builder()
                    .eventHandlers(new BatchHandler(progress.partitions(), projector))
                    .listenerInvocationErrorHandler(PropagatingErrorHandler.instance())
                    .build())
            .trackingEventProcessorConfiguration(
                TrackingEventProcessorConfiguration.forSingleThreadedProcessing()
                    .andBatchSize(BATCH_EVENTS)
                    .andEventAvailabilityTimeout(100, TimeUnit.MILLISECONDS)
                    .andInitialTrackingToken(source -> null)));
  }

  /** Axon backs off for up to a minute, which would outlast the outage. */
  @Override
  protected void doSleepFor(long millis, AtomicBoolean interrupted) {
    super.doSleepFor(Math.min(millis, MAX_PAUSE_MILLIS), interrupted);
  }

  private record BatchHandler(Partitions partitions, Projector projector)
      implements EventMessageHandler {
    @Override
    public @Nullable Object handle(EventMessage<?> event) {
      var unitOfWork = (BatchingUnitOfWork<?>) CurrentUnitOfWork.get();
      if (unitOfWork.isLastMessage()) {
        projector.project(
            unitOfWork.getMessages().stream()
                .<DomainEventMessage<?>>map(each -> (DomainEventMessage<?>) each)
                .filter(each -> partitions.include(each.getAggregateIdentifier()))
                .toList());
      }
      return null;
    }
  }
}
