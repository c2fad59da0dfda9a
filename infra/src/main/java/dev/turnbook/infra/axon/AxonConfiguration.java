package dev.turnbook.infra.axon;

import dev.turnbook.command.conversation.Conversation;
import dev.turnbook.command.conversation.ConversationCommand;
import javax.sql.DataSource;
import org.axonframework.commandhandling.SimpleCommandBus;
import org.axonframework.commandhandling.gateway.CommandGateway;
import org.axonframework.commandhandling.gateway.DefaultCommandGateway;
import org.axonframework.eventsourcing.EventSourcingRepository;
import org.axonframework.modelling.command.AggregateAnnotationCommandHandler;
import org.axonframework.modelling.command.VersionedAggregateIdentifier;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * Axon's parts, put together by hand. Its configuration module would also start an update checker
 * that calls home, and its Spring starter runs without transactions under Spring Boot 4.
 */
@Configuration(proxyBeanMethods = false)
class AxonConfiguration {
  @Bean
  SqlEventStore eventStore(DataSource writeDatabase) {
    return new SqlEventStore(writeDatabase);
  }

  /** Commands run on the caller's thread, in the caller's transaction. */
  @Bean
  CommandGateway commandGateway(SqlEventStore eventStore) {
    EventSourcingRepository<Conversation> repository =
        EventSourcingRepository.builder(Conversation.class)
            .eventStore(eventStore)
            .cache(new AggregateCache())
            .build();
    SimpleCommandBus bus = SimpleCommandBus.builder().build();
    AggregateAnnotationCommandHandler.<Conversation>builder()
        .aggregateType(Conversation.class)
        .repository(repository)
        // The default looks for the annotation anew on every command.
        .commandTargetResolver(
            message ->
                new VersionedAggregateIdentifier(
                    ((ConversationCommand) message.getPayload()).conversation(), null))
        .build()
        .subscribe(bus);
    return DefaultCommandGateway.builder().commandBus(bus).build();
  }
}
