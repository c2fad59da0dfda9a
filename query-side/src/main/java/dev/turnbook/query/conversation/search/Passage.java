package dev.turnbook.query.conversation.search;

import dev.turnbook.reader.turn.Step;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.message.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;

/** The texts that are indexed as one: those of a turn, or some of a transcript. */
public record Passage(List<String> texts) {
  /** Keeps one update's terms within what a MongoDB transaction takes. */
  private static final int MAX_INDEXED_CHARS = 500_000;

  private static final int SINGLE_TEXTS = 256;
  private static final int TEXTS_OF_RUN = 32;

  /** All that is indexed of a turn that has its steps' values. */
  public static Passage of(Turn turn) {
    List<String> texts = new ArrayList<>(ofWords(turn).texts);
    ToolText.of(turn).forEach(tool -> texts.add(tool.text()));
    return new Passage(texts);
  }

  /** What the user and the assistant said in a turn. */
  public static Passage ofWords(Turn turn) {
    List<String> texts = new ArrayList<>();
    addTexts(turn.user(), texts);
    for (Step step : turn.steps()) {
      if (step.preamble() != null) {
        texts.add(step.preamble());
      }
    }
    addTexts(turn.reply(), texts);
    return new Passage(texts);
  }

  /** All that is indexed of an imported array of messages. */
  public static List<Passage> ofTranscript(byte[] json) {
    JsonNode messages = parseMessages(json);
    Passage tools =
        new Passage(ToolText.ofMessages(messages).stream().map(ToolText::text).toList());
    return Stream.of(ofMessages(messages), tools).flatMap(all -> all.split().stream()).toList();
  }

  public static JsonNode parseMessages(byte[] json) {
    // An import may hold numbers that no BigDecimal can.
    return Json.OWN.reader().without(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS).readTree(json);
  }

  /** The text parts of an array of messages. */
  public static Passage ofMessages(JsonNode messages) {
    List<String> texts = new ArrayList<>();
    messages.forEach(message -> texts.addAll(textsOf(message)));
    return new Passage(texts);
  }

  /** The text parts of a message in the import format. */
  public static List<String> textsOf(JsonNode message) {
    List<String> texts = new ArrayList<>();
    for (JsonNode part : message.path("parts")) {
      if (part.path("type").asString("").equals("text")) {
        texts.add(part.path("content").asString(""));
      }
    }
    return texts;
  }

  /**
   * Single texts, so that importing a transcript again with more removes nothing from the index,
   * which is slow. The rest of a long one goes in runs, to bound its rows.
   */
  public List<Passage> split() {
    if (isTooLongToIndex()) {
      return List.of(this);
    }
    List<Passage> runs = new ArrayList<>();
    int from = 0;
    while (from < texts.size()) {
      int to = Math.min(from + (from < SINGLE_TEXTS ? 1 : TEXTS_OF_RUN), texts.size());
      runs.add(new Passage(texts.subList(from, to)));
      from = to;
    }
    return runs;
  }

  /** 0 when it has no text. */
  public long fingerprint() {
    return texts.isEmpty() ? 0 : Terms.fingerprint(texts);
  }

  /** The key in the index of a trace's or transcript's passage, which is short to save room. */
  public static String name(String owner, long fingerprint) {
    return Long.toUnsignedString(fingerprint ^ Terms.fingerprint(List.of(owner)), 36);
  }

  public long length() {
    long chars = 0;
    for (String text : texts) {
      chars += text.length();
    }
    return chars;
  }

  boolean isTooLongToIndex() {
    return length() > MAX_INDEXED_CHARS;
  }

  private static void addTexts(@Nullable Message message, List<String> texts) {
    if (message != null) {
      for (Part part : message.parts()) {
        if (part instanceof Part.Text text) {
          texts.add(text.content());
        }
      }
    }
  }
}
