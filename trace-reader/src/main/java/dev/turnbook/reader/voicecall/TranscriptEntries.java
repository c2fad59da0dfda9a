package dev.turnbook.reader.voicecall;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.StringNode;

/** Collects a transcript's entries, giving each tool result to the tool call that it answers. */
final class TranscriptEntries {
  private final List<VoiceCall.Entry> entries = new ArrayList<>();
  private final Map<@Nullable String, Deque<Integer>> unanswered = new HashMap<>();

  /** Reads a transcript whose lines each begin with the speaker and a colon. */
  static List<VoiceCall.Entry> ofText(JsonNode transcript, String agentLabel) {
    TranscriptEntries entries = new TranscriptEntries();
    String speaker = "(?m)^(?=(User|" + agentLabel + "):)";
    for (String line : requireNonNullElse(LenientJson.text(transcript), "").split(speaker, -1)) {
      boolean byUser = line.startsWith("User:");
      if (byUser || line.startsWith(agentLabel + ":")) {
        entries.add(
            new VoiceCall.Line(
                byUser,
                line.substring(line.indexOf(':') + 1).strip(),
                null,
                null,
                new AttributeCollector()));
      } else if (!line.isBlank()) {
        entries.add(new VoiceCall.Note(StringNode.valueOf(line), null));
      }
    }
    return entries.all();
  }

  List<VoiceCall.Entry> all() {
    return List.copyOf(entries);
  }

  void add(VoiceCall.Entry entry) {
    if (entry instanceof VoiceCall.Tool tool) {
      unanswered.computeIfAbsent(tool.id(), id -> new ArrayDeque<>()).add(entries.size());
    }
    entries.add(entry);
  }

  /**
   * Adds a tool's result, which is built from the time at which its tool call began. A result
   * without a tool call is kept too.
   */
  void answer(
      @Nullable String id,
      @Nullable String name,
      Function<@Nullable Long, VoiceCall.Result> result) {
    Deque<Integer> waiting = unanswered.get(id);
    Integer index = waiting == null ? null : waiting.poll();
    if (index != null && entries.get(index) instanceof VoiceCall.Tool tool) {
      entries.set(
          index,
          new VoiceCall.Tool(
              id, tool.name(), tool.arguments(), tool.startMs(), result.apply(tool.startMs())));
    } else {
      entries.add(
          new VoiceCall.Tool(id, name, MissingNode.getInstance(), null, result.apply(null)));
    }
  }
}
