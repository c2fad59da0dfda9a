package dev.turnbook.query.projection.matching;

import dev.turnbook.query.conversation.search.Passage;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.message.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.node.ArrayNode;

/** Where each wording stands in a transcript. */
public final class TranscriptOutline {
  private final List<Boolean> fromUser = new ArrayList<>();
  private final List<Place> bytes = new ArrayList<>();
  private final Map<Long, List<Place>> questions = new HashMap<>();
  private final Map<Long, List<Place>> replies = new HashMap<>();
  private final Map<ExchangeFingerprints, List<Place>> exchanges = new HashMap<>();

  /** Messages {@code first} to {@code last}, inclusive. */
  record Place(int first, int last) {}

  private record Said(long wording, Place place) {}

  /** Takes an imported array of messages. */
  public TranscriptOutline(byte[] messagesJson) {
    JsonNode messages = read(messagesJson);
    messages.forEach(message -> fromUser.add(hasRole(message, Role.USER)));
    int start = 0;
    while (start < size()) {
      int answerStart = endOfRun(start, true);
      int end = endOfRun(answerStart, false);
      List<Said> asked = said(messages, start, answerStart, Role.USER);
      List<Said> answered = said(messages, answerStart, end, Role.ASSISTANT);
      asked.forEach(question -> add(questions, question.wording, question.place));
      answered.forEach(reply -> add(replies, reply.wording, reply.place));
      // Pairing all with all would be quadratic in a long run of one speaker.
      for (Said question : last(asked, 8)) {
        for (Said reply : last(answered, 64)) {
          add(
              exchanges,
              new ExchangeFingerprints(question.wording, reply.wording),
              new Place(question.place.first(), reply.place.last()));
        }
      }
      start = end;
    }
  }

  /** Where a message begins in the JSON. */
  public int startByte(int index) {
    return bytes.get(index).first();
  }

  public int endByte(int index) {
    return bytes.get(index).last() + 1;
  }

  public int size() {
    return fromUser.size();
  }

  public boolean isFromUser(int index) {
    return fromUser.get(index);
  }

  List<Place> ofQuestion(ExchangeFingerprints turn) {
    return questions.getOrDefault(turn.user(), List.of());
  }

  List<Place> ofReply(ExchangeFingerprints turn) {
    return replies.getOrDefault(turn.reply(), List.of());
  }

  List<Place> ofBoth(ExchangeFingerprints turn) {
    return exchanges.getOrDefault(turn, List.of());
  }

  private JsonNode read(byte[] json) {
    // An import may hold numbers that no BigDecimal can, and none of them matters here.
    var reader =
        Json.OWN
            .reader()
            .without(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    ArrayNode messages = Json.OWN.createArrayNode();
    try (JsonParser parser = reader.createParser(json)) {
      parser.nextToken();
      while (parser.nextToken() == JsonToken.START_OBJECT) {
        int first = (int) parser.currentTokenLocation().getByteOffset();
        messages.add(reader.readTree(parser));
        bytes.add(new Place(first, (int) parser.currentLocation().getByteOffset() - 1));
      }
    }
    return messages;
  }

  private int endOfRun(int start, boolean user) {
    int end = start;
    while (end < size() && isFromUser(end) == user) {
      end++;
    }
    return end;
  }

  /** Each message's text, and all of them together, since apps split and merge bubbles. */
  private static List<Said> said(JsonNode messages, int start, int end, Role role) {
    List<Said> said = new ArrayList<>();
    StringJoiner together = new StringJoiner("\n");
    int firstOfRun = -1;
    for (int index = start; index < end; index++) {
      JsonNode message = messages.get(index);
      if (!hasRole(message, role)) {
        // What was said before a tool call is no part of the reply.
        together = new StringJoiner("\n");
        firstOfRun = -1;
        continue;
      }
      List<String> texts = Passage.textsOf(message);
      String text = String.join("\n", texts);
      if (!text.isBlank()) {
        said.add(new Said(TextFingerprint.of(text), new Place(index, index)));
        if (texts.size() > 1 && role == Role.ASSISTANT) {
          said.add(
              new Said(TextFingerprint.of(texts.get(texts.size() - 1)), new Place(index, index)));
        }
        together.add(text);
        firstOfRun = firstOfRun < 0 ? index : firstOfRun;
      }
    }
    if (firstOfRun >= 0 && firstOfRun < end - 1) {
      said.add(new Said(TextFingerprint.of(together.toString()), new Place(firstOfRun, end - 1)));
    }
    return said;
  }

  private static boolean hasRole(JsonNode message, Role role) {
    return message.path("role").asString().equals(role.label());
  }

  private static <K> void add(Map<K, List<Place>> index, K key, Place place) {
    index.computeIfAbsent(key, unused -> new ArrayList<>()).add(place);
  }

  private static <T> List<T> last(List<T> items, int count) {
    return items.subList(Math.max(0, items.size() - count), items.size());
  }
}
