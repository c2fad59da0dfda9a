package dev.turnbook.command.conversation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.command.conversation.ConversationCommand.Envelope;
import dev.turnbook.command.conversation.ConversationCommand.OpenChat;
import dev.turnbook.command.storage.locks.WriteLocks;
import dev.turnbook.command.storage.payload.PayloadStore;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.payload.PayloadKind;
import dev.turnbook.shared.payload.PayloadRef;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Sends commands to {@link Conversation} aggregates. Call it inside a write transaction, so that
 * the commands commit with their payloads. Commands are queued until just before the commit, which
 * keeps the event log's lock short.
 */
@Component
public class ConversationGateway {
  private final CommandRoute route;
  private final WriteLocks locks;
  private final JdbcClient sql;
  private final PayloadStore payloads;
  private final KeyedIds ids;
  private final Clock clock;

  /** A chat's state in the {@code chat} table. Lifting an erasure makes a chat unopened again. */
  private enum State {
    UNOPENED,
    OPEN,
    ERASED
  }

  ConversationGateway(
      CommandRoute route,
      WriteLocks locks,
      JdbcClient sql,
      PayloadStore payloads,
      KeyedIds ids,
      Clock clock) {
    this.route = route;
    this.locks = locks;
    this.sql = sql;
    this.payloads = payloads;
    this.ids = ids;
    this.clock = clock;
  }

  /** Returns the id of the chat's aggregate, which is opened if it is new. */
  public String open(Caller caller, ChatName name) {
    CommandQueue queue = queue();
    String id = queue.id(caller, name);
    if (queue.state(id) == State.UNOPENED) {
      queue.states.put(id, State.OPEN);
      queue.add(
          id, () -> openIfNew(caller, id, name.kind() == ChatName.Kind.CHAT ? name.value() : null));
    }
    return id;
  }

  /** The id that the chat's aggregate has, or would have. */
  public String id(Caller caller, ChatName name) {
    return queue().id(caller, name);
  }

  /** The id of the chat's aggregate, if it is erased. */
  public Optional<String> erasedId(Caller caller, ChatName name) {
    CommandQueue queue = queue();
    String id = queue.id(caller, name);
    return queue.state(id) == State.ERASED ? Optional.of(id) : Optional.empty();
  }

  /** Whether the workspace has a chat with this conversation id. Needs no transaction. */
  public boolean exists(String workspace, String id) {
    return !sql.sql("SELECT 1 FROM chat WHERE id = ? AND workspace = ?")
        .params(id, workspace)
        .query()
        .listOfRows()
        .isEmpty();
  }

  /**
   * Records that a chat is erased, even one that was never opened. The caller deletes its content.
   */
  public CommandOutcome recordErasure(Caller caller, String id) {
    queue().add(id, () -> openIfNew(caller, id, null));
    CommandOutcome outcome = sendAndWait(caller, id, ConversationCommand.EraseConversation::new);
    setState(id, State.ERASED);
    return outcome;
  }

  public void liftErasure(Caller caller, String id) {
    send(caller, id, ConversationCommand.LiftErasure::new);
    setState(id, State.UNOPENED);
  }

  public void send(
      Caller caller, String conversation, Function<Envelope, ConversationCommand> command) {
    queue().add(conversation, () -> command.apply(envelope(caller, conversation)));
  }

  /** Sends the queued commands and then this one, and returns its outcome. */
  public CommandOutcome sendAndWait(
      Caller caller, String conversation, Function<Envelope, ConversationCommand> command) {
    locks.lockEventLog();
    queue().run();
    return route.sendAndWait(command.apply(envelope(caller, conversation)));
  }

  private @Nullable ConversationCommand openIfNew(
      Caller caller, String id, @Nullable String externalId) {
    if (sql.sql(
                "INSERT INTO chat (id, workspace, state) VALUES (?, ?, 'OPEN') ON CONFLICT (id) DO UPDATE SET state = 'OPEN' WHERE chat.state = 'UNOPENED'")
            .params(id, caller.workspace())
            .update()
        == 1) {
      PayloadRef chatId =
          externalId == null
              ? null
              : payloads.add(id, PayloadKind.CHAT_ID, externalId.getBytes(UTF_8));
      return new OpenChat(envelope(caller, id), chatId);
    }
    return null;
  }

  private void setState(String id, State state) {
    sql.sql("UPDATE chat SET state = ? WHERE id = ?").params(state.name(), id).update();
    queue().states.put(id, state);
  }

  private Envelope envelope(Caller caller, String conversation) {
    return new Envelope(conversation, caller, clock.instant().truncatedTo(ChronoUnit.MICROS));
  }

  private CommandQueue queue() {
    CommandQueue queue = (CommandQueue) TransactionSynchronizationManager.getResource(this);
    if (queue == null) {
      queue = new CommandQueue();
      TransactionSynchronizationManager.registerSynchronization(queue);
      TransactionSynchronizationManager.bindResource(this, queue);
    }
    return queue;
  }

  /** The commands that one transaction has queued, by conversation. */
  private final class CommandQueue implements TransactionSynchronization {
    private final Map<List<Object>, String> knownIds = new HashMap<>();
    private final Map<String, State> states = new HashMap<>();
    private final Map<String, List<Supplier<@Nullable ConversationCommand>>> byConversation =
        new LinkedHashMap<>();

    @Override
    public void beforeCommit(boolean readOnly) {
      run();
    }

    @Override
    public void afterCompletion(int status) {
      TransactionSynchronizationManager.unbindResource(ConversationGateway.this);
    }

    String id(Caller caller, ChatName name) {
      return knownIds.computeIfAbsent(
          List.of(caller.workspace(), name), key -> ids.of(caller.workspace(), name));
    }

    /**
     * Can be cached: erasure runs beside no other write, so at most the chat is opened meanwhile.
     */
    State state(String id) {
      return states.computeIfAbsent(
          id,
          key ->
              sql.sql("SELECT state FROM chat WHERE id = ?")
                  .param(id)
                  .query((row, n) -> State.valueOf(row.getString(1)))
                  .optional()
                  .orElse(State.UNOPENED));
    }

    /** The supplier runs under the event log's lock, and returns null if it has nothing to send. */
    void add(String conversation, Supplier<@Nullable ConversationCommand> supplier) {
      byConversation.computeIfAbsent(conversation, key -> new ArrayList<>()).add(supplier);
    }

    void run() {
      if (!byConversation.isEmpty()) {
        locks.lockEventLog();
        byConversation.forEach(
            (conversation, suppliers) -> {
              List<ConversationCommand> commands = new ArrayList<>();
              suppliers.forEach(
                  supplier -> Optional.ofNullable(supplier.get()).ifPresent(commands::add));
              if (!commands.isEmpty()) {
                route.send(new CommandBatch(conversation, commands));
              }
            });
        byConversation.clear();
      }
    }
  }
}
