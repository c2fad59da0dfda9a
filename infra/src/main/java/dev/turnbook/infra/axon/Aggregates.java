package dev.turnbook.infra.axon;

import dev.turnbook.command.conversation.Conversation;
import dev.turnbook.command.conversation.ConversationCommand;
import java.util.function.Function;
import org.axonframework.commandhandling.CommandBus;
import org.axonframework.eventsourcing.CachingEventSourcingRepository;
import org.axonframework.eventsourcing.EventSourcedAggregate;
import org.axonframework.eventsourcing.eventstore.DomainEventStream;
import org.axonframework.eventsourcing.eventstore.EventStore;
import org.axonframework.messaging.unitofwork.DefaultUnitOfWork;
import org.axonframework.modelling.command.AggregateAnnotationCommandHandler;
import org.axonframework.modelling.command.AggregateNotFoundException;
import org.axonframework.modelling.command.VersionedAggregateIdentifier;
import org.jspecify.annotations.Nullable;

/** The cached, event-sourced conversations. */
public final class Aggregates extends CachingEventSourcingRepository<Conversation> {
  private final EventStore events;
  private final boolean shared;

  /** {@code shared} says whether other nodes append to the same log. */
  public Aggregates(EventStore events, boolean shared) {
    super(builder(Conversation.class).eventStore(events).cache(new AggregateCache()));
    this.events = events;
    this.shared = shared;
  }

  public void handleCommandsOf(CommandBus bus) {
    var unused =
        AggregateAnnotationCommandHandler.<Conversation>builder()
            .aggregateType(Conversation.class)
            .repository(this)
            // The default looks for the annotation anew on every command.
            .commandTargetResolver(
                message ->
                    new VersionedAggregateIdentifier(
                        ((ConversationCommand) message.getPayload()).conversation(), null))
            .build()
            .subscribe(bus);
  }

  /** Asks a conversation something, as it is now or as a new one. */
  public <T> T query(String id, Function<Conversation, T> question) {
    var unitOfWork = DefaultUnitOfWork.startAndGet(null);
    try {
      return load(id).invoke(question);
    } catch (AggregateNotFoundException e) {
      return question.apply(new Conversation());
    } finally {
      unitOfWork.commit();
    }
  }

  /** A cached conversation takes only the events that it lacks, however long it is. */
  @Override
  protected EventSourcedAggregate<Conversation> doLoadWithLock(
      String id, @Nullable Long expectedVersion) {
    EventSourcedAggregate<Conversation> aggregate = super.doLoadWithLock(id, expectedVersion);
    if (shared) {
      DomainEventStream later = readEventsAfter(id, aggregate.version());
      if (later.hasNext()) {
        aggregate.initializeState(later);
      }
    }
    return aggregate;
  }

  /** Conversations take no snapshots, so none is looked for. */
  @Override
  protected DomainEventStream readEvents(String id) {
    return readEventsAfter(id, -1);
  }

  private DomainEventStream readEventsAfter(String id, long sequence) {
    return events.readEvents(id, sequence + 1);
  }
}
