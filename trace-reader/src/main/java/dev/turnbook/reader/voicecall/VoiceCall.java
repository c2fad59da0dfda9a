package dev.turnbook.reader.voicecall;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A voice call, whichever platform reported it. Times are milliseconds since 1970.
 *
 * @param edition higher for a report that holds more than an earlier one of the same voice call
 * @param facts attributes of the whole voice call
 */
record VoiceCall(
    String source,
    String id,
    int edition,
    long startMs,
    @Nullable Long endMs,
    @Nullable String error,
    AttributeCollector facts,
    List<Entry> entries,
    List<Verdict> verdicts) {

  /** Something said or done. One without a start follows the entry before it. */
  sealed interface Entry {
    @Nullable Long startMs();

    default @Nullable Long endMs() {
      return null;
    }
  }

  /**
   * What one side said. The agent's words are absent where its model only asked for a tool.
   *
   * @param endMs when the speaker fell silent
   */
  record Line(
      boolean byUser,
      @Nullable String words,
      @Nullable Long startMs,
      @Nullable Long endMs,
      AttributeCollector facts)
      implements Entry {}

  record Tool(
      @Nullable String id,
      @Nullable String name,
      JsonNode arguments,
      @Nullable Long startMs,
      @Nullable Result result)
      implements Entry {
    @Override
    public @Nullable Long endMs() {
      return result == null ? null : result.atMs();
    }
  }

  record Result(JsonNode value, boolean failed, @Nullable Long atMs) {}

  /** Anything else in the transcript, such as a key press. It is kept on its span alone. */
  record Note(JsonNode content, @Nullable Long startMs) implements Entry {}

  /** The platform's own judgement: a number, a truth value or a word. */
  record Verdict(String name, JsonNode value, @Nullable String explanation) {}
}
