package dev.turnbook.query.projection;

import dev.turnbook.query.model.ReadModel;
import dev.turnbook.shared.work.Signal;
import java.util.concurrent.TimeUnit;
import org.axonframework.common.transaction.NoTransactionManager;
import org.axonframework.eventhandling.DomainEventMessage;
import org.axonframework.eventhandling.EventMessage;
import org.axonframework.eventhandling.EventMessageHandler;
import org.axonframework.eventhandling.PropagatingErrorHandler;
import org.axonframework.eventhandling.SimpleEventHandlerInvoker;
import org.axonframework.eventhandling.TrackingEventProcessor;
import org.axonframework.eventhandling.TrackingEventProcessorConfiguration;
import org.axonframework.eventsourcing.eventstore.EventStore;
import org.axonframework.messaging.unitofwork.BatchingUnitOfWork;
import org.axonframework.messaging.unitofwork.CurrentUnitOfWork;
import org.jspecify.annotations.Nullable;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/** The Axon streaming processor that feeds the event log to the {@link Projector}. */
@Component
public class Projection implements SmartLifecycle {
  private static final int BATCH_EVENTS = 512;

  private final Projector projector;
  private final StoredProgress progress;
  private final TrackingEventProcessor processor;

  Projection(Projector projector, ReadModel readModel, EventStore eventLog) {
    this.projector = projector;
    this.progress = new StoredProgress(readModel);
    this.processor =
        TrackingEventProcessor.builder()
            .name("conversations")
            .messageSource(eventLog)
            .tokenStore(progress)
            // Rows commit first and progress follows. A crash in between repeats events,
            // harmlessly.
            .transactionManager(NoTransactionManager.instance())
            .storingTokensAfterProcessing()
            .eventHandlerInvoker(
                SimpleEventHandlerInvoker.builder()
                    .eventHandlers(new BatchHandler())
                    .listenerInvocationErrorHandler(PropagatingErrorHandler.instance())
                    .build())
            .trackingEventProcessorConfiguration(
                TrackingEventProcessorConfiguration.forSingleThreadedProcessing()
                    .andBatchSize(BATCH_EVENTS)
                    .andEventAvailabilityTimeout(250, TimeUnit.MILLISECONDS)
                    .andInitialTrackingToken(source -> null))
            .build();
  }

  /** The position in the log up to which everything is projected. */
  public long position() {
    return progress.position();
  }

  /** Raised when {@link #position} moves. */
  public Signal progress() {
    return progress.moved();
  }

  @Override
  public void start() {
    projector.retrySetAside();
    processor.start();
  }

  @Override
  public void stop() {
    processor.shutDown();
  }

  @Override
  public boolean isRunning() {
    return processor.isRunning();
  }

  /** Starts before the web server and stops after it. */
  @Override
  public int getPhase() {
    return 0;
  }

  private final class BatchHandler implements EventMessageHandler {
    @Override
    public @Nullable Object handle(EventMessage<?> event) {
      var unitOfWork = (BatchingUnitOfWork<?>) CurrentUnitOfWork.get();
      if (unitOfWork.isLastMessage()) {
        projector.project(
            unitOfWork.getMessages().stream()
                .<DomainEventMessage<?>>map(each -> (DomainEventMessage<?>) each)
                .toList());
      }
      return null;
    }
  }
}
