package dev.turnbook.infra.axon;

import dev.turnbook.command.conversation.CommandRun;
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
  private final EventStore log;
  private final AggregateCache cache;
  private final boolean shared;

  /** {@code shared} says whether other nodes append to the same log. */
  public Aggregates(EventStore log, boolean shared) {
    this(log, shared, new AggregateCache());
  }

  private Aggregates(EventStore log, boolean shared, AggregateCache cache) {
    super(builder(Conversation.class).eventStore(log).cache(cache));
    this.log = log;
    this.shared = shared;
    this.cache = cache;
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
                        message.getPayload() instanceof CommandRun run
                            ? run.conversation()
                            : ((ConversationCommand) message.getPayload()).conversation(),
                        null))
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

  /** A cached conversation takes only the events that it lacks, unless the log has gone back. */
  @Override
  protected EventSourcedAggregate<Conversation> doLoadWithLock(
      String id, @Nullable Long expectedVersion) {
    EventSourcedAggregate<Conversation> aggregate = super.doLoadWithLock(id, expectedVersion);
    if (!shared) {
      return aggregate;
    }
    DomainEventStream events = readEventsFrom(id, aggregate.version());
    if (!events.hasNext() || !aggregate.getAggregateRoot().endsWith(events.next())) {
      cache.remove(id);
      return super.doLoadWithLock(id, expectedVersion);
    }
    if (events.hasNext()) {
      aggregate.initializeState(events);
    }
    return aggregate;
  }

  /** Conversations take no snapshots, so none is looked for. */
  @Override
  protected DomainEventStream readEvents(String id) {
    return readEventsFrom(id, 0);
  }

  private DomainEventStream readEventsFrom(String id, long sequence) {
    return log.readEvents(id, sequence);
  }
}
