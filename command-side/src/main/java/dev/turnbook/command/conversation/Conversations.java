package dev.turnbook.command.conversation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.command.conversation.ConversationCommand.Envelope;
import dev.turnbook.command.conversation.ConversationCommand.OpenChat;
import dev.turnbook.command.locks.WriteLocks;
import dev.turnbook.command.payload.PayloadStore;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.payload.PayloadKind;
import dev.turnbook.shared.payload.PayloadRef;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * The way to the aggregates. Call it inside a write transaction: many commands share one commit
 * with their payloads. They wait until its end, so that the log's lock is held for them alone.
 */
@Component
public class Conversations {
  private final CommandRoute route;
  private final WriteLocks locks;
  private final JdbcClient sql;
  private final PayloadStore payloads;
  private final KeyedIds ids;
  private final Clock clock;

  Conversations(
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
    String id = ids.of(caller.workspace(), name);
    Waiting waiting = waiting();
    if (waiting.opened.add(id)) {
      waiting.steps.add(() -> openIfNew(caller, name, id));
    }
    return id;
  }

  public void send(
      Caller caller, String conversation, Function<Envelope, ConversationCommand> command) {
    waiting().steps.add(() -> route.send(command.apply(envelope(caller, conversation))));
  }

  /** Sends a command now, after those that wait. */
  public Outcome ask(
      Caller caller, String conversation, Function<Envelope, ConversationCommand> command) {
    locks.lockLog();
    waiting().run();
    return route.ask(command.apply(envelope(caller, conversation)));
  }

  private void openIfNew(Caller caller, ChatName name, String id) {
    if (sql.sql("INSERT INTO chat (id) VALUES (?) ON CONFLICT DO NOTHING").param(id).update()
        == 1) {
      PayloadRef chatId =
          name.kind() == ChatName.Kind.CHAT
              ? payloads.add(id, PayloadKind.CHAT_ID, name.value().getBytes(UTF_8))
              : null;
      route.send(new OpenChat(envelope(caller, id), chatId));
    }
  }

  private Envelope envelope(Caller caller, String conversation) {
    return new Envelope(conversation, caller, clock.instant().truncatedTo(ChronoUnit.MICROS));
  }

  private Waiting waiting() {
    Waiting waiting = (Waiting) TransactionSynchronizationManager.getResource(this);
    if (waiting == null) {
      waiting = new Waiting();
      TransactionSynchronizationManager.registerSynchronization(waiting);
      TransactionSynchronizationManager.bindResource(this, waiting);
    }
    return waiting;
  }

  /** The commands of one transaction. */
  private final class Waiting implements TransactionSynchronization {
    private final Set<String> opened = new HashSet<>();
    private final List<Runnable> steps = new ArrayList<>();

    @Override
    public void beforeCommit(boolean readOnly) {
      run();
    }

    @Override
    public void afterCompletion(int status) {
      TransactionSynchronizationManager.unbindResource(Conversations.this);
    }

    void run() {
      if (!steps.isEmpty()) {
        locks.lockLog();
        steps.forEach(Runnable::run);
        steps.clear();
      }
    }
  }
}
