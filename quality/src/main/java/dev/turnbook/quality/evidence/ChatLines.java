package dev.turnbook.quality.evidence;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import dev.turnbook.query.conversation.TurnView;
import dev.turnbook.query.conversation.Window;
import dev.turnbook.reader.shape.ModelPrompt;
import dev.turnbook.reader.turn.Step;
import dev.turnbook.reader.turn.StepContext;
import dev.turnbook.shared.message.Role;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Reads a conversation as lines: its instructions, its messages and the steps that none shows. */
final class ChatLines {
  private final Consumer<Line> reader;
  private final Map<String, String> toolsByCallId = new HashMap<>();
  private final Set<HashCode> instructions = new HashSet<>();
  private int nextMessage;

  private ChatLines(Consumer<Line> reader) {
    this.reader = reader;
  }

  /** Holds one turn's values at a time. */
  static void read(Window whole, Consumer<Line> reader) {
    ChatLines lines = new ChatLines(reader);
    lines.addInstructions(requireNonNullElse(whole.instructions(), ""));
    whole.entries().forEach(lines::add);
  }

  static void read(List<ChatText.Exchange> exchanges, Consumer<Line> reader) {
    ChatLines lines = new ChatLines(reader);
    for (ChatText.Exchange exchange : exchanges) {
      reader.accept(new Line(lines.nextMessage++, "user", exchange.message(), null, null));
      for (TurnView turn : exchange.traced()) {
        lines.addSystemPrompts(turn);
        lines.addUnshown(turn, false, HashMultiset.create());
      }
      reader.accept(new Line(lines.nextMessage++, "assistant", exchange.reply(), null, null));
    }
  }

  private void add(Window.Entry entry) {
    List<JsonNode> messages = entry.messages();
    TurnView turn = entry.turn();
    Multiset<String> shownTools =
        messages.stream()
            .flatMap(message -> message.path("parts").valueStream())
            .filter(part -> part.path("type").asString("").equals("tool_call"))
            .map(part -> part.path("name").asString(""))
            .collect(Collectors.toCollection(HashMultiset::create));
    if (turn != null) {
      addSystemPrompts(turn);
    }
    // The steps stand before the last message, unless the user said it.
    int stepsAt =
        messages.isEmpty() || isFromUser(messages.get(messages.size() - 1))
            ? messages.size()
            : messages.size() - 1;
    messages.subList(0, stepsAt).forEach(this::addMessage);
    if (turn != null) {
      addUnshown(turn, messages.isEmpty(), shownTools);
    }
    messages.subList(stepsAt, messages.size()).forEach(this::addMessage);
  }

  private void addSystemPrompts(TurnView turn) {
    Map<String, StepContext> contexts = turn.context().get().steps();
    for (Step step : turn.steps()) {
      if (step.kind() == Step.Kind.LLM) {
        StepContext context =
            contexts.getOrDefault(requireNonNullElse(step.spanId(), ""), StepContext.NONE);
        ModelPrompt prompt =
            ModelPrompt.read(step.input(), context.instructions(), context.tools());
        addInstructions(prompt == null ? "" : prompt.instructions());
      }
    }
  }

  private void addInstructions(String text) {
    if (!text.isBlank()
        && instructions.add(Hashing.murmur3_128().hashUnencodedChars(text.strip()))) {
      reader.accept(new Line(null, "instructions to the agent", text, null, null));
    }
  }

  private void addMessage(JsonNode message) {
    int index = nextMessage++;
    String role = message.path("role").asString("");
    for (JsonNode part : message.path("parts")) {
      String type = part.path("type").asString("");
      String id = part.path("id").asString("");
      reader.accept(
          switch (type) {
            case "text" -> line(index, role, part.path("content"));
            case "tool_call" -> {
              toolsByCallId.put(id, part.path("name").asString("a tool"));
              yield line(index, "call of " + toolsByCallId.get(id), part.path("arguments"));
            }
            case "tool_call_response" ->
                line(
                    index,
                    "result of " + requireNonNullElse(toolsByCallId.remove(id), "a tool"),
                    part.path("response"));
            default ->
                new Line(
                    index,
                    "%s (%s, not shown)".formatted(role, part.path("modality").asString(type)),
                    "",
                    null,
                    null);
          });
    }
  }

  private void addUnshown(TurnView turn, boolean withWords, Multiset<String> shownTools) {
    String traceId = turn.traceIds().get(0);
    if (withWords && turn.user() != null) {
      reader.accept(new Line(null, "user", turn.user(), traceId, null));
    }
    for (Step step : turn.steps()) {
      String name =
          step.kind() == Step.Kind.TOOL ? step.name() : step.kind().label() + ' ' + step.name();
      boolean addsValues =
          switch (step.kind()) {
            case TOOL -> !shownTools.remove(step.name());
            case RETRIEVAL, GUARDRAIL -> true;
            case LLM, STT, TTS -> false;
          };
      if (addsValues) {
        reader.accept(
            new Line(null, "call of " + name, text(step.input()), traceId, step.spanId()));
        reader.accept(
            new Line(null, "result of " + name, text(step.output()), traceId, step.spanId()));
      }
      if (step.error() != null) {
        reader.accept(new Line(null, "error of " + name, step.error(), traceId, step.spanId()));
      }
    }
    if (withWords && turn.assistant() != null) {
      reader.accept(new Line(null, "assistant", turn.assistant(), traceId, null));
    }
    if (turn.error() != null) {
      reader.accept(new Line(null, "error of the turn", turn.error(), traceId, null));
    }
  }

  private static boolean isFromUser(JsonNode message) {
    return message.path("role").asString("").equals(Role.USER.label());
  }

  private static Line line(int index, String from, JsonNode value) {
    return new Line(index, from, text(value), null, null);
  }

  private static String text(JsonNode value) {
    return value.isString() ? value.stringValue() : value.isNull() ? "" : value.toString();
  }
}
