package dev.turnbook.infra.support;

import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.message.Role;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import tools.jackson.databind.JsonNode;

/** The words that tests use for conversations. */
public final class Chats {
  private static final AtomicLong CHATS = new AtomicLong();

  private Chats() {}

  public static String newChat() {
    return "chat-" + CHATS.incrementAndGet() + "-x";
  }

  public static Message user(String text) {
    return Message.of(Role.USER, text);
  }

  public static Message assistant(String text) {
    return Message.of(Role.ASSISTANT, text);
  }

  public static List<String> texts(JsonNode conversation) {
    return conversation
        .path("messages")
        .valueStream()
        .flatMap(message -> message.path("parts").valueStream())
        .filter(part -> part.path("type").asString().equals("text"))
        .map(part -> part.path("content").asString())
        .toList();
  }

  /** Each turn as {@code question>reply}. */
  public static List<String> exchanges(JsonNode conversation) {
    return conversation
        .path("turns")
        .valueStream()
        .map(turn -> turn.path("user").asString("") + '>' + turn.path("assistant").asString(""))
        .toList();
  }

  public static List<String> stepNames(JsonNode turn) {
    return turn.path("steps").valueStream().map(step -> step.path("name").asString()).toList();
  }
}
