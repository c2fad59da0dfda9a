package dev.turnbook.application.files;

import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.ExactJson;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.payload.Sha256;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Turns a file's JSON entries into imports, if they hold a provider's messages. Other entries pass
 * as they are.
 */
final class JsonTranscripts implements RecordSink {
  private static final Set<String> IMPORT_FIELDS =
      Set.of("externalId", "format", "messages", "instructions", "system", "startedAt", "metadata");
  private static final int HASH_DIGITS = 16;

  private final ImportHints hints;
  private final RecordSink sink;
  private final Set<String> keptFields = new HashSet<>();
  private boolean namedByContent;

  JsonTranscripts(ImportHints hints, RecordSink sink) {
    this.hints = hints;
    this.sink = sink;
  }

  @Override
  public void accept(FileRecord record) {
    byte[] body;
    try {
      JsonNode entry = ExactJson.read(record.bytes());
      if (unwrap(entry, record.place())) {
        return;
      }
      ObjectNode object = entry instanceof ObjectNode chat ? chat : chatOf(entry);
      body = adapt(object, record.place()) ? Json.OWN.writeValueAsBytes(object) : record.bytes();
    } catch (Refusal refusal) {
      unreadable(record.place(), refusal.detail());
      return;
    }
    sink.accept(new FileRecord(record.place(), OtlpEncoding.JSON, body));
  }

  @Override
  public void unreadable(String place, String cause) {
    sink.unreadable(place, cause);
  }

  /**
   * Reads the chats inside a wrapper such as {@code {"data": […]}}. Returns whether the entry is
   * one.
   */
  private boolean unwrap(JsonNode entry, String place) {
    if (!(entry instanceof ObjectNode object) || object.has("messages") || holdsMessages(object)) {
      return false;
    }
    List<String> names = new ArrayList<>(object.propertyNames());
    List<String> lists =
        names.stream()
            .filter(name -> object.path(name).isArray())
            .filter(
                name -> object.path(name).valueStream().anyMatch(JsonTranscripts::holdsMessages))
            .toList();
    // An object with an id may be one chat, whose list holds its turns.
    if (lists.size() != 1
        || object.hasNonNull("id")
        || !hints.candidates(ColumnKind.CHAT, scalarFields(object)).isEmpty()) {
      return false;
    }
    names.removeAll(lists);
    if (!names.isEmpty()) {
      sink.note(place, "Passed over, as it is outside the chats: " + ImportHints.quoted(names));
    }
    JsonNode chats = object.path(lists.get(0));
    for (int i = 0; i < chats.size(); i++) {
      String inner = "%s (item %d)".formatted(place, i + 1);
      if (chats.get(i).isObject() || isMessages(chats.get(i))) {
        accept(new FileRecord(inner, OtlpEncoding.JSON, Json.OWN.writeValueAsBytes(chats.get(i))));
      } else {
        unreadable(inner, "Not a JSON object");
      }
    }
    return true;
  }

  private static boolean holdsMessages(JsonNode chat) {
    return isMessages(chat) || chat.valueStream().anyMatch(JsonTranscripts::isMessages);
  }

  private static boolean isMessages(JsonNode list) {
    return list.isArray() && list.valueStream().anyMatch(item -> item.has("role"));
  }

  /**
   * Makes a chat of a bare array of messages. Refuses it if the messages have different chat ids.
   */
  private ObjectNode chatOf(JsonNode messages) {
    for (String name :
        hints.candidates(ColumnKind.CHAT, List.copyOf(messages.path(0).propertyNames()))) {
      if (messages
              .valueStream()
              .map(message -> message.path(name))
              .filter(JsonNode::isValueNode)
              .distinct()
              .count()
          > 1) {
        throw Refusal.invalid(
            "These messages differ in %s. Give each chat an array of its own"
                .formatted(Refusal.quote(name)));
      }
    }
    ObjectNode chat = Json.OWN.createObjectNode().set("messages", messages);
    // Without a format, messages with parts would pass as they are, and get no id.
    return messages.valueStream().anyMatch(JsonTranscripts::isProviders)
        ? chat
        : chat.put("format", "openai");
  }

  /** Rewrites an object as an import where that is needed, and returns whether it was changed. */
  private boolean adapt(ObjectNode object, String place) {
    if (object.has("role") && !object.has("messages")) {
      throw Refusal.invalid(
          "This is one message. Put a chat's messages together, as {\"externalId\": …, \"messages\": […]}");
    }
    String list = messagesField(object);
    boolean isProviders =
        object.hasNonNull("format")
            || object.hasNonNull("system")
            || object.path(list).valueStream().anyMatch(JsonTranscripts::isProviders);
    if (!isProviders && list.equals("messages") && !hints.names(ColumnKind.CHAT)) {
      return false;
    }
    JsonNode id = takeChatId(object, place);
    JsonNode messages = object.remove(list);
    for (String replaced : List.of("externalId", "messages")) {
      if (object.hasNonNull(replaced)) {
        object.set("original." + replaced, object.get(replaced));
      }
    }
    object.set("externalId", id).set("messages", messages);
    if (!object.hasNonNull("format")) {
      object.put("format", "openai"); // The server reads Anthropic's blocks under it too.
    }
    findTimes(object);
    keepOtherFields(object, place);
    return true;
  }

  private static boolean isProviders(JsonNode message) {
    return message.isObject()
        && (!message.has("parts")
            || message.path("role").stringValue("").matches("(?i)system|developer"));
  }

  /**
   * The field with the messages: as given, else "messages", else the one list of objects with
   * roles.
   */
  private String messagesField(ObjectNode object) {
    List<String> names = List.copyOf(object.propertyNames());
    if (hints.names(ColumnKind.MESSAGES)) {
      return hints.only(ColumnKind.MESSAGES, names, "field");
    }
    List<String> lists = names.stream().filter(name -> isMessages(object.path(name))).toList();
    if (lists.isEmpty() && !object.has("messages") && !object.has("externalId")) {
      throw Refusal.invalid(
          "No list of messages with roles was found among %s. Each object must be one chat"
              .formatted(ImportHints.quoted(names)));
    }
    if (object.has("messages") || lists.isEmpty()) {
      return "messages";
    }
    if (lists.size() > 1) {
      throw Refusal.invalid(
          "The messages could be any of %s. Name them with --columns messages=NAME"
              .formatted(ImportHints.quoted(lists)));
    }
    return lists.get(0);
  }

  /**
   * Removes and returns the chat's id. A chat with none, as in a file for fine-tuning, gets a hash
   * of its content, which is the same on each import.
   */
  private JsonNode takeChatId(ObjectNode object, String place) {
    List<String> names = scalarFields(object);
    if (!hints.leavesOut(ColumnKind.CHAT)) {
      if (hints.names(ColumnKind.CHAT) || !hints.candidates(ColumnKind.CHAT, names).isEmpty()) {
        return object.remove(hints.only(ColumnKind.CHAT, names, "field"));
      }
      if (object.hasNonNull("id")) {
        return object.remove("id");
      }
    }
    if (!namedByContent) {
      namedByContent = true;
      sink.note(
          place,
          "Chats without an id are named by a hash of their content. If a field has the id, name it with --columns chat=NAME");
    }
    String hash = Sha256.hex(Json.SORTED.writeValueAsBytes(object));
    return object.stringNode("chat-" + hash.substring(0, HASH_DIGITS));
  }

  /**
   * Copies times from fields with other names. Otherwise the chat would start on the day of its
   * import.
   */
  private void findTimes(ObjectNode chat) {
    for (JsonNode item : chat.path("messages")) {
      if (item instanceof ObjectNode message && !message.hasNonNull("timestamp")) {
        timeOf(message).ifPresent(time -> message.put("timestamp", time.toString()));
      }
    }
    if (!chat.hasNonNull("startedAt") && !chat.at("/messages/0").hasNonNull("timestamp")) {
      timeOf(chat).ifPresent(time -> chat.put("startedAt", time.toString()));
    }
  }

  /**
   * The time in the object's one time field. Such a field may hold anything, so an unreadable value
   * is ignored.
   */
  private Optional<Instant> timeOf(ObjectNode object) {
    List<String> found = hints.candidates(ColumnKind.TIME, scalarFields(object));
    if (found.size() != 1) {
      return Optional.empty();
    }
    JsonNode value = object.path(found.get(0));
    String text = value.stringValue(value.toString());
    try {
      return Optional.of(LenientTimes.of(Stream.of(text), hints.dates()).read(text));
    } catch (Refusal noTime) {
      return Optional.empty();
    }
  }

  private static List<String> scalarFields(ObjectNode object) {
    return object.propertyNames().stream()
        .filter(name -> object.hasNonNull(name) && !object.path(name).isContainer())
        .toList();
  }

  /** The server ignores fields that it does not know, so they go into the metadata. */
  private void keepOtherFields(ObjectNode object, String place) {
    if (object.hasNonNull("metadata") && !object.path("metadata").isObject()) {
      return; // The server refuses such metadata.
    }
    List<String> firstSeen = new ArrayList<>();
    for (String name : List.copyOf(object.propertyNames())) {
      JsonNode value = object.path(name);
      if (!IMPORT_FIELDS.contains(name) && !value.isNull()) {
        ObjectNode metadata = object.withObjectProperty("metadata");
        boolean taken = metadata.has(name) && !metadata.path(name).equals(value);
        metadata.set(taken ? "original." + name : name, value);
        if (value.isContainer()) {
          object.remove(name); // Scalars stay, since a label counts at the top.
        }
        if (keptFields.add(name)) {
          firstSeen.add(name);
        }
      }
    }
    if (!firstSeen.isEmpty()) {
      sink.note(place, "Kept as metadata: " + ImportHints.quoted(firstSeen));
    }
  }
}
