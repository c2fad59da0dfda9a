package dev.turnbook.reader.dialect;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.shape.JsonText;
import dev.turnbook.reader.shape.MachineText;
import dev.turnbook.reader.shape.ParsedValues;
import dev.turnbook.reader.span.Attributes;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.SpanMetadata;
import io.opentelemetry.proto.common.v1.AnyValue;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.trace.v1.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The attributes of a span, or of one of its events, as dialects read them. JSON is parsed on first
 * use and once. A value that cannot be read is flagged, and is then absent or plain text.
 */
final class SpanFields {

  private final ReceivedSpan span;
  private final String name;
  private final Attributes attributes;
  private final Set<KeyFamily> families;
  private final Set<String> flags;
  private final ParsedValues values;
  private final Map<String, JsonNode> parsed = new HashMap<>();
  private @Nullable List<SpanFields> events;

  SpanFields(ReceivedSpan span, Set<String> flags, ParsedValues values) {
    this(span, span.name(), span.attributes(), KeyFamily.on(span), flags, values);
  }

  private SpanFields(
      ReceivedSpan span,
      String name,
      Attributes attributes,
      Set<KeyFamily> families,
      Set<String> flags,
      ParsedValues values) {
    this.values = values;
    this.families = families;
    this.span = span;
    this.name = name;
    this.attributes = attributes;
    this.flags = flags;
  }

  ReceivedSpan span() {
    return span;
  }

  /** The span's or event's name. */
  String name() {
    return name;
  }

  /** The span's events, in the order sent. */
  List<SpanFields> events() {
    if (span.otlp().getEventsCount() == 0) {
      return List.of();
    }
    if (events == null) {
      events = new ArrayList<>();
      for (Span.Event event : span.otlp().getEventsList()) {
        events.add(ofEvent(event.getName(), new Attributes(event.getAttributesList()), flags));
      }
    }
    return events;
  }

  @Nullable SpanFields lastEvent(String eventName) {
    SpanFields last = null;
    for (SpanFields event : events()) {
      if (event.name.equals(eventName)) {
        last = event;
      }
    }
    return last;
  }

  /**
   * All events of this name as one, since some senders report input and output apart. Null if none.
   */
  @Nullable SpanFields joinedEvents(String eventName) {
    List<KeyValue> pairs = new ArrayList<>();
    for (SpanFields event : events()) {
      if (event.name.equals(eventName)) {
        pairs.addAll(event.attributes.pairs());
      }
    }
    return pairs.isEmpty() ? null : ofEvent(eventName, new Attributes(pairs), flags);
  }

  /** Reads this event as a message. Equal events in one trace are read only once. */
  JsonNode asMessage(Function<SpanFields, JsonNode> read) {
    ParsedValues.Assembled assembled =
        values.assemble(
            name,
            attributes.pairs(),
            () -> {
              Set<String> own = new HashSet<>();
              return new ParsedValues.Assembled(read.apply(ofEvent(name, attributes, own)), own);
            });
    flags.addAll(assembled.flags());
    return assembled.message();
  }

  boolean has(String key) {
    return attributes.get(key) != null;
  }

  boolean has(KeyFamily family) {
    return families.contains(family);
  }

  boolean hasKeyUnder(String prefix) {
    return attributes.hasKeyUnder(prefix);
  }

  /** The name or id under the first of these keys that holds one. */
  @Nullable String nameOrId(String... keys) {
    for (String key : keys) {
      String label = SpanMetadata.nameOrId(attributes.get(key));
      if (label != null) {
        return label;
      }
    }
    return null;
  }

  @Nullable AnyValue value(String key) {
    return attributes.get(key);
  }

  /** Rebuilds the list that was flattened into keys such as {@code prefix.0.role}. */
  @Nullable ArrayNode indexed(String prefix) {
    return indexed(prefix, item -> {});
  }

  /**
   * Like {@link #indexed(String)}, with {@code mend} applied to each object. Equal items in one
   * trace are read only once.
   */
  @Nullable ArrayNode indexed(String prefix, Consumer<ObjectNode> mend) {
    if (!hasKeyUnder(prefix)) {
      return null;
    }
    ArrayNode list = JsonNodeFactory.instance.arrayNode();
    try {
      for (List<KeyValue> item : IndexedKeys.items(attributes, prefix)) {
        list.add(
            values
                .assemble(span.origin().scopeName(), item, () -> readItem(item, prefix, mend))
                .message());
      }
    } catch (ParsedValues.TooLarge e) {
      return tooLarge(prefix + "*");
    }
    return list.isEmpty() ? null : list;
  }

  /** The value as JSON, in which text stays text even if it looks like JSON. */
  @Nullable JsonNode asSent(String key) {
    AnyValue value = attributes.get(key);
    try {
      return value == null ? null : counted(value);
    } catch (ParsedValues.TooLarge e) {
      return tooLarge(key);
    }
  }

  /**
   * The value under the first of these keys that is there: JSON where the sender encoded JSON, else
   * text.
   */
  @Nullable JsonNode json(String... keys) {
    for (String key : keys) {
      AnyValue value = attributes.get(key);
      if (value != null) {
        return parsed.computeIfAbsent(key, absent -> parse(key, value));
      }
    }
    return null;
  }

  /**
   * Like {@link #json}, but gives a missing node for an absent key, so that paths can be chained.
   */
  JsonNode at(String key) {
    return requireNonNullElse(json(key), MissingNode.getInstance());
  }

  /** Like {@link #at}, for an attribute that must hold an object. Any other value is flagged. */
  JsonNode object(String key) {
    JsonNode value = at(key);
    if (value.isObject() || value.isMissingNode() || value.isNull()) {
      return value;
    }
    if (!isBroken(key, value)) {
      flagUnreadable(key);
    }
    return MissingNode.getInstance();
  }

  /** Whether the value is JSON that was cut, which is then flagged. */
  boolean isBroken(String key, JsonNode value) {
    boolean broken =
        value.isString()
            && JsonText.startsLikeStructure(value.stringValue())
            && !MachineText.isPrinted(value.stringValue());
    if (broken) {
      flagBrokenJson(key);
    }
    return broken;
  }

  private @Nullable JsonNode parse(String key, AnyValue value) {
    try {
      // Some Python senders pass on the bytes that their JSON encoder gave them.
      if (!value.hasStringValue()
          && !JsonText.startsLikeStructure(value.getBytesValue().toStringUtf8())) {
        return counted(value);
      }
      JsonText.Decoded decoded =
          values.decode(
              value.hasStringValue() ? value.getStringValueBytes() : value.getBytesValue());
      if (decoded.cut()) {
        flagBrokenJson(key);
      }
      return decoded.value();
    } catch (ParsedValues.TooLarge e) {
      return tooLarge(key);
    }
  }

  private JsonNode counted(AnyValue value) {
    values.spend(2L * value.getSerializedSize());
    return StructuredValues.toJson(value);
  }

  private ParsedValues.Assembled readItem(
      List<KeyValue> pairs, String prefix, Consumer<ObjectNode> mend) {
    pairs.forEach(pair -> values.spend(4L * pair.getSerializedSize()));
    JsonNode item = IndexedKeys.toJson(pairs, prefix);
    if (item instanceof ObjectNode object) {
      mend.accept(object);
    }
    return new ParsedValues.Assembled(item, Set.of());
  }

  private SpanFields ofEvent(String eventName, Attributes own, Set<String> flagsOfEvent) {
    return new SpanFields(span, eventName, own, Set.of(), flagsOfEvent, values);
  }

  private @Nullable ArrayNode tooLarge(String key) {
    flags.add(ValueFault.TOO_LARGE.flag(key));
    return null;
  }

  private void flagBrokenJson(String key) {
    flags.add(ValueFault.BROKEN_JSON.flag(key));
  }

  void flagUnreadable(String key) {
    flags.add(ValueFault.UNREADABLE.flag(key));
  }
}
