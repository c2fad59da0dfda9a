package dev.turnbook.infra.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Json;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * A target whose input picks a JSON document and lists edits to it. Changing the bytes themselves
 * would break the syntax nearly every time, and reach nothing behind it.
 */
public abstract class DocumentTarget implements Target {
  private static final int MAX_EDITS = 24;
  private static final int MAX_PLACES = 20_000;
  private static final int MAX_CHARS = 50_000;
  private static final int EDIT_BYTES = 5;

  private final List<JsonNode> documents;

  protected DocumentTarget(List<JsonNode> documents) {
    this.documents = documents;
  }

  protected abstract void checkDocument(JsonNode document) throws IOException;

  @Override
  public final List<byte[]> seeds() {
    return IntStream.range(0, documents.size())
        // Jazzer is slow to outgrow its longest seed, so one leaves room for edits.
        .mapToObj(
            index ->
                ByteBuffer.allocate(index == 0 ? 2 + MAX_EDITS * EDIT_BYTES : 2)
                    .putChar((char) index)
                    .array())
        .toList();
  }

  @Override
  public final void check(byte[] input) throws IOException {
    if (input.length < 2) {
      return;
    }
    ByteBuffer edits = ByteBuffer.wrap(input);
    JsonNode document = pick(documents, edits.getChar()).deepCopy();
    for (int count = 0; count < MAX_EDITS && edits.remaining() >= EDIT_BYTES; count++) {
      List<Place> places = new ArrayList<>();
      if (!collect(document, 1, places) || places.isEmpty()) {
        return;
      }
      edit(places, edits);
    }
    if (!collect(document, 1, new ArrayList<>())) {
      return;
    }
    try {
      checkDocument(document);
    } catch (RuntimeException | AssertionError e) {
      if (!(e instanceof Refusal)) {
        e.addSuppressed(new AssertionError("The document: " + document));
      }
      throw e;
    }
  }

  /** Where a value stands: under a name in an object, or at an index in an array. */
  private record Place(JsonNode parent, String name, int index) {
    JsonNode value() {
      return parent.isArray() ? parent.get(index) : parent.get(name);
    }

    void set(JsonNode value) {
      if (parent instanceof ArrayNode array) {
        array.set(index, value);
      } else {
        ((ObjectNode) parent).set(name, value);
      }
    }

    void addBeside(String otherName, JsonNode value) {
      if (parent instanceof ArrayNode array) {
        array.insert(index, value);
      } else {
        ((ObjectNode) parent).set(otherName, value);
      }
    }

    JsonNode remove() {
      return parent instanceof ArrayNode array
          ? array.remove(index)
          : ((ObjectNode) parent).remove(name);
    }
  }

  private static void edit(List<Place> places, ByteBuffer edits) {
    Place place = pick(places, edits.getChar());
    int kind = Byte.toUnsignedInt(edits.get());
    int choice = edits.getChar();

    JsonNode value = place.value();
    String text = value.isString() ? value.stringValue() : value.toString();
    if (kind == 0 || text.length() > MAX_CHARS) {
      return;
    }
    String start = text.substring(0, choice % (text.length() + 1));
    String word = pick(Seeds.WORDS, choice);
    Place other = pick(places, choice);
    switch (kind % 16) {
      case 0, 1, 2 -> place.set(Json.OWN.readTree(pick(Seeds.ODD_JSON, choice)));
      case 3 -> place.set(StringNode.valueOf(word));
      case 4 -> place.set(other.value().deepCopy());
      case 5 -> place.remove();
      case 6 -> place.addBeside(word, value.deepCopy());
      case 7 -> place.addBeside(word, place.remove());
      case 8 -> place.addBeside(other.name(), other.value().deepCopy());
      case 9 -> place.set(Json.OWN.createArrayNode().add(value));
      case 10 -> place.set(Json.OWN.createObjectNode().set(word, value));
      case 11 -> place.set(StringNode.valueOf(kind < 128 ? value.toString() : start));
      case 12 ->
          place.set(StringNode.valueOf(start + line(edits) + text.substring(start.length())));
      case 13 -> place.set(StringNode.valueOf(line(edits)));
      case 14 ->
          place.set(Json.OWN.getNodeFactory().numberNode(value.longValue(0) + (short) choice));
      default -> {
        String kept = place.name().substring(0, choice % (place.name().length() + 1));
        place.addBeside(kept + line(edits), value.deepCopy());
      }
    }
  }

  /** Lists the places within a value, and says whether it is of a size that a sender may send. */
  private static boolean collect(JsonNode node, int depth, List<Place> places) {
    int first = places.size();
    node.propertyNames().forEach(name -> places.add(new Place(node, name, 0)));
    for (int index = 0; node.isArray() && index < node.size(); index++) {
      places.add(new Place(node, "", index));
    }
    return depth <= Json.MAX_DEPTH
        && places.size() <= MAX_PLACES
        && IntStream.range(first, places.size())
            .allMatch(index -> collect(places.get(index).value(), depth + 1, places));
  }

  private static String line(ByteBuffer edits) {
    int start = edits.position();
    int length = 0;
    while (edits.hasRemaining() && edits.get() != '\n') {
      length++;
    }
    return UTF_8.decode(edits.slice(start, length)).toString();
  }

  private static <T> T pick(List<T> items, int choice) {
    return items.get(choice % items.size());
  }
}
