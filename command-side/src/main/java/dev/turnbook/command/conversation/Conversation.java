package dev.turnbook.command.conversation;

import static java.util.Objects.requireNonNull;

import dev.turnbook.command.conversation.ConversationCommand.AddSpans;
import dev.turnbook.command.conversation.ConversationCommand.EraseConversation;
import dev.turnbook.command.conversation.ConversationCommand.ImportTranscript;
import dev.turnbook.command.conversation.ConversationCommand.LiftTestMark;
import dev.turnbook.command.conversation.ConversationCommand.MarkAsTest;
import dev.turnbook.command.conversation.ConversationCommand.OpenChat;
import dev.turnbook.command.conversation.ConversationCommand.RestateTrace;
import dev.turnbook.shared.event.ConversationEvent;
import java.util.function.BiConsumer;
import org.axonframework.commandhandling.CommandHandler;
import org.axonframework.eventsourcing.EventSourcingHandler;
import org.axonframework.messaging.MetaData;
import org.axonframework.messaging.annotation.MetaDataValue;
import org.axonframework.modelling.command.AggregateCreationPolicy;
import org.axonframework.modelling.command.AggregateIdentifier;
import org.axonframework.modelling.command.AggregateLifecycle;
import org.axonframework.modelling.command.AggregateRoot;
import org.axonframework.modelling.command.CreationPolicy;
import org.jspecify.annotations.Nullable;

/** The event-sourced aggregate of one chat in one workspace. {@link Decision} holds its rules. */
@AggregateRoot(type = "conversation")
public final class Conversation {
  /**
   * Each event's own hash is kept in its metadata, because the stored bytes that it covers are out
   * of reach once an event has been upcast.
   */
  static final String HASH = "hash";

  @AggregateIdentifier
  @SuppressWarnings("UnusedVariable") // Axon reads it.
  private @Nullable String id;

  private ConversationState state = ConversationState.NEW;

  @CommandHandler
  @CreationPolicy(AggregateCreationPolicy.ALWAYS)
  Outcome handle(OpenChat command) {
    return decide(command, Decision::open);
  }

  @CommandHandler
  Outcome handle(AddSpans command) {
    return decide(command, Decision::addSpans);
  }

  @CommandHandler
  Outcome handle(RestateTrace command) {
    return decide(command, Decision::restate);
  }

  @CommandHandler
  Outcome handle(ImportTranscript command) {
    return decide(command, Decision::importTranscript);
  }

  @CommandHandler
  Outcome handle(MarkAsTest command) {
    return decide(command, Decision::mark);
  }

  @CommandHandler
  Outcome handle(LiftTestMark command) {
    return decide(command, Decision::lift);
  }

  @CommandHandler
  Outcome handle(EraseConversation command) {
    return decide(command, Decision::erase);
  }

  @EventSourcingHandler
  void on(ConversationEvent event, @MetaDataValue(HASH) String hash) {
    id = event.stamp().conversation();
    state = state.after(new ChainedEvent(event, requireNonNull(hash, "The event has no hash")));
  }

  private <C extends ConversationCommand> Outcome decide(C command, BiConsumer<Decision, C> rule) {
    Decision decision = Decision.of(state, command, rule);
    for (ChainedEvent chained : decision.events()) {
      AggregateLifecycle.apply(chained.event(), MetaData.with(HASH, chained.hash()));
    }
    return decision.outcome();
  }
}
