package dev.turnbook.command.conversation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.command.conversation.ConversationCommand.Envelope;
import dev.turnbook.command.conversation.ConversationCommand.OpenChat;
import dev.turnbook.command.payload.PayloadStore;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.payload.PayloadKind;
import dev.turnbook.shared.payload.PayloadRef;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.function.Function;
import org.axonframework.commandhandling.gateway.CommandGateway;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * The way to the aggregates. Call it inside a write transaction: the commands' events commit
 * together with their payloads, and many commands can share one commit.
 */
@Component
public class Conversations {
  private final CommandGateway gateway;
  private final JdbcClient sql;
  private final PayloadStore payloads;
  private final KeyedIds ids;
  private final Clock clock;

  Conversations(
      CommandGateway gateway, JdbcClient sql, PayloadStore payloads, KeyedIds ids, Clock clock) {
    this.gateway = gateway;
    this.sql = sql;
    this.payloads = payloads;
    this.ids = ids;
    this.clock = clock;
  }

  /** Returns the id of the chat's aggregate, which is opened if it is new. */
  public String open(Caller caller, ChatName name) {
    String id = ids.of(caller.workspace(), name);
    if (sql.sql("INSERT INTO chat (id) VALUES (?) ON CONFLICT DO NOTHING").param(id).update()
        == 1) {
      PayloadRef chatId =
          name.kind() == ChatName.Kind.CHAT
              ? payloads.add(id, PayloadKind.CHAT_ID, name.value().getBytes(UTF_8))
              : null;
      send(caller, id, envelope -> new OpenChat(envelope, chatId));
    }
    return id;
  }

  public Outcome send(
      Caller caller, String conversation, Function<Envelope, ConversationCommand> command) {
    Instant now = clock.instant().truncatedTo(ChronoUnit.MICROS);
    return gateway.sendAndWait(command.apply(new Envelope(conversation, caller, now)));
  }
}
