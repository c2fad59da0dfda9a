package dev.turnbook.quality.signals;

import dev.turnbook.query.figures.facts.ImportedTurn;
import dev.turnbook.query.signals.Exchange;
import dev.turnbook.query.signals.ImportedExchanges;
import dev.turnbook.query.signals.Signal;
import dev.turnbook.query.signals.SignalKind;
import dev.turnbook.query.signals.Surroundings;
import dev.turnbook.shared.json.Json;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Writes a transcript, and finds its signals. */
final class Dialogue {
  private final List<Map<String, Object>> messages = new ArrayList<>();

  static Dialogue user(String text) {
    return new Dialogue().then(text);
  }

  /** The user speaks. */
  Dialogue then(String text) {
    return add("user", Map.of("type", "text", "content", text));
  }

  Dialogue agent(String text) {
    return add("assistant", Map.of("type", "text", "content", text));
  }

  /** Takes JSON with single quotes. */
  Dialogue asks(String tool, String arguments) {
    JsonNode parsed = Json.OWN.readTree(arguments.replace('\'', '"'));
    return add(
        "assistant",
        Map.of(
            "type", "tool_call", "id", "c" + messages.size(), "name", tool, "arguments", parsed));
  }

  Dialogue tool(String name, String arguments, String result) {
    String id = "c" + messages.size();
    return asks(name, arguments)
        .add("tool", Map.of("type", "tool_call_response", "id", id, "response", result));
  }

  Dialogue times(int count, Consumer<Dialogue> part) {
    for (int i = 0; i < count; i++) {
      part.accept(this);
    }
    return this;
  }

  Dialogue add(String role, Map<String, Object> part) {
    messages.add(Map.of("role", role, "parts", List.of(part)));
    return this;
  }

  List<Exchange> exchanges() {
    return ImportedExchanges.of(
        ImportedTurn.allIn(Json.OWN.writeValueAsBytes(messages), Instant.EPOCH), null);
  }

  List<Signal> signals(SignalKind kind) {
    return signalsOf(exchanges(), kind);
  }

  static List<Signal> signalsOf(List<Exchange> chat, SignalKind kind) {
    return IntStream.range(0, chat.size())
        .mapToObj(index -> new BuiltInSignals().find(Surroundings.in(chat, index)))
        .flatMap(List::stream)
        .filter(signal -> signal.kind() == kind)
        .toList();
  }
}
