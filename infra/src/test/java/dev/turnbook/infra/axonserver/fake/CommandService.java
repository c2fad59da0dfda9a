package dev.turnbook.infra.axonserver.fake;

import io.axoniq.axonserver.grpc.ProcessingKey;
import io.axoniq.axonserver.grpc.command.Command;
import io.axoniq.axonserver.grpc.command.CommandProviderInbound;
import io.axoniq.axonserver.grpc.command.CommandProviderOutbound;
import io.axoniq.axonserver.grpc.command.CommandResponse;
import io.axoniq.axonserver.grpc.command.CommandServiceGrpc;
import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/** Routes each command to one subscribed client, chosen by a hash of its routing key. */
final class CommandService extends CommandServiceGrpc.CommandServiceImplBase {
  private final List<Handler> handlers = new ArrayList<>();
  private final Set<String> clientsThatAnswered = new HashSet<>();
  private boolean loseNextResponse;

  synchronized Set<String> clientsThatAnswered() {
    return Set.copyOf(clientsThatAnswered);
  }

  synchronized void loseNextResponse() {
    loseNextResponse = true;
  }

  @Override
  public synchronized StreamObserver<CommandProviderOutbound> openStream(
      StreamObserver<CommandProviderInbound> client) {
    Replies.tolerateCancel(client);
    Handler handler = new Handler(client);
    handlers.add(handler);
    return handler;
  }

  @Override
  public synchronized void dispatch(Command command, StreamObserver<CommandResponse> sender) {
    Replies.tolerateCancel(sender);
    List<Handler> subscribed =
        handlers.stream()
            .filter(handler -> handler.commandNames.contains(command.getName()))
            .sorted(Comparator.comparing(handler -> handler.clientId))
            .toList();
    if (subscribed.isEmpty()) {
      Replies.answer(
          sender,
          ServerError.NO_HANDLER.response(
              command.getMessageIdentifier(), "No handler for command " + command.getName()));
      return;
    }
    subscribed
        .get(Math.floorMod(routingKey(command).hashCode(), subscribed.size()))
        .take(command, sender);
  }

  private static String routingKey(Command command) {
    return command.getProcessingInstructionsList().stream()
        .filter(instruction -> instruction.getKey() == ProcessingKey.ROUTING_KEY)
        .map(instruction -> instruction.getValue().getTextValue())
        .findFirst()
        .orElse(command.getMessageIdentifier());
  }

  /** One client's command stream, guarded by the service's lock. */
  private final class Handler implements StreamObserver<CommandProviderOutbound> {
    private final StreamObserver<CommandProviderInbound> client;
    private final Set<String> commandNames = new HashSet<>();
    private final Queue<Command> awaitingPermit = new ArrayDeque<>();
    // A retry keeps its command's id, so several senders can wait under one.
    private final Map<String, Queue<StreamObserver<CommandResponse>>> senders = new HashMap<>();
    private String clientId = "";
    private long permits;

    Handler(StreamObserver<CommandProviderInbound> client) {
      this.client = client;
    }

    @Override
    public void onNext(CommandProviderOutbound message) {
      synchronized (CommandService.this) {
        switch (message.getRequestCase()) {
          case SUBSCRIBE -> {
            clientId = message.getSubscribe().getClientId();
            commandNames.add(message.getSubscribe().getCommand());
          }
          case UNSUBSCRIBE -> commandNames.remove(message.getUnsubscribe().getCommand());
          case FLOW_CONTROL -> permits += message.getFlowControl().getPermits();
          case COMMAND_RESPONSE -> relay(message.getCommandResponse());
          case ACK, REQUEST_NOT_SET -> {}
        }
        String id = message.getInstructionId();
        if (!id.isEmpty()) {
          client.onNext(CommandProviderInbound.newBuilder().setAck(Replies.ack(id)).build());
        }
        send();
      }
    }

    @Override
    public void onError(Throwable cause) {
      leave();
    }

    @Override
    public void onCompleted() {
      leave();
      client.onCompleted();
    }

    private void take(Command command, StreamObserver<CommandResponse> sender) {
      senders.computeIfAbsent(command.getMessageIdentifier(), id -> new ArrayDeque<>()).add(sender);
      awaitingPermit.add(command);
      send();
    }

    private void send() {
      for (; permits > 0 && !awaitingPermit.isEmpty(); permits--) {
        client.onNext(
            CommandProviderInbound.newBuilder().setCommand(awaitingPermit.remove()).build());
      }
    }

    private void relay(CommandResponse response) {
      Queue<StreamObserver<CommandResponse>> waiting = senders.get(response.getRequestIdentifier());
      if (waiting == null) {
        return;
      }
      StreamObserver<CommandResponse> sender = waiting.remove();
      if (waiting.isEmpty()) {
        senders.remove(response.getRequestIdentifier());
      }
      clientsThatAnswered.add(clientId);
      if (loseNextResponse) {
        loseNextResponse = false;
        sender.onError(Status.UNAVAILABLE.withDescription("Connection lost").asRuntimeException());
      } else {
        Replies.answer(sender, response);
      }
    }

    private void leave() {
      synchronized (CommandService.this) {
        handlers.remove(this);
        senders.forEach(
            (id, waiting) -> {
              CommandResponse lost =
                  ServerError.HANDLER_LOST.response(id, "Connection to handler lost");
              waiting.forEach(sender -> Replies.answer(sender, lost));
            });
        senders.clear();
      }
    }
  }
}
