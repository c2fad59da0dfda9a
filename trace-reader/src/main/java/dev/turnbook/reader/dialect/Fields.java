package dev.turnbook.reader.dialect;

import dev.turnbook.reader.shape.JsonText;
import dev.turnbook.reader.shape.MessageShapes;
import dev.turnbook.reader.shape.Piece;
import dev.turnbook.reader.shape.Utterance;
import dev.turnbook.reader.span.Attributes;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.SpanMetadata;
import dev.turnbook.shared.message.Role;
import io.opentelemetry.proto.common.v1.AnyValue;
import io.opentelemetry.proto.trace.v1.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The attributes of a span, or of one of its events, as dialects read them. JSON is parsed on first
 * use and once. A value that cannot be read is flagged, and is then absent or plain text.
 */
final class Fields {
  private static final Pattern COUNT = Pattern.compile("\\d{1,12}");

  private final ReceivedSpan span;
  private final String name;
  private final Attributes attributes;
  private final Set<String> flags;
  private final Map<String, JsonNode> parsed = new HashMap<>();
  private @Nullable List<Fields> events;

  Fields(ReceivedSpan span, Set<String> flags) {
    this(span, span.name(), span.attributes(), flags);
  }

  private Fields(ReceivedSpan span, String name, Attributes attributes, Set<String> flags) {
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
  List<Fields> events() {
    if (events == null) {
      events = new ArrayList<>();
      for (Span.Event event : span.otlp().getEventsList()) {
        events.add(
            new Fields(span, event.getName(), new Attributes(event.getAttributesList()), flags));
      }
    }
    return events;
  }

  @Nullable Fields lastEvent(String eventName) {
    Fields last = null;
    for (Fields event : events()) {
      if (event.name.equals(eventName)) {
        last = event;
      }
    }
    return last;
  }

  boolean has(String key) {
    return attributes.get(key) != null;
  }

  boolean hasKeyUnder(String prefix) {
    return attributes.hasKeyUnder(prefix);
  }

  /** The first of these that holds a name or an id. */
  @Nullable String label(String... keys) {
    for (String key : keys) {
      String label = SpanMetadata.label(attributes.get(key));
      if (label != null) {
        return label;
      }
    }
    return null;
  }

  /** The first of these that holds a count. */
  @Nullable Long count(String... keys) {
    for (String key : keys) {
      String digits = label(key);
      if (digits != null && COUNT.matcher(digits).matches()) {
        return Long.valueOf(digits);
      }
      JsonNode sent = asSent(key);
      if (sent != null && !sent.isNull()) {
        flagUnreadable(key);
      }
    }
    return null;
  }

  /** A value whose text stays text. */
  @Nullable JsonNode asSent(String key) {
    AnyValue value = attributes.get(key);
    return value == null ? null : StructuredValues.toJson(value);
  }

  /** The first of these that is there: JSON where the sender encoded JSON, else text. */
  @Nullable JsonNode json(String... keys) {
    for (String key : keys) {
      AnyValue value = attributes.get(key);
      if (value != null) {
        return parsed.computeIfAbsent(key, absent -> parse(key, value));
      }
    }
    return null;
  }

  /** The messages in an attribute. Null when it is absent or is broken JSON. */
  @Nullable List<Utterance> messages(String key, Role speaker) {
    AnyValue sent = attributes.get(key);
    JsonNode value = json(key);
    if (sent == null || value == null) {
      return null;
    }
    if (sent.hasBytesValue()) {
      flagUnreadable(key);
      return null;
    }
    if (value.isString() && JsonText.startsLikeStructure(value.stringValue())) {
      flagBrokenJson(key);
      return null;
    }
    return messages(key, value, speaker);
  }

  /** The messages in a value that a dialect put together. A flag names the source. */
  List<Utterance> messages(String source, JsonNode value, Role speaker) {
    List<Utterance> messages = MessageShapes.read(value, speaker);
    for (Utterance message : messages) {
      if (message.has(Piece.Unreadable.class)) {
        flagUnreadable(source);
      }
    }
    return messages;
  }

  private JsonNode parse(String key, AnyValue value) {
    if (!value.hasStringValue()) {
      return StructuredValues.toJson(value);
    }
    JsonText.Decoded decoded = JsonText.decode(value.getStringValue());
    if (decoded.cut()) {
      flagBrokenJson(key);
    }
    return decoded.value();
  }

  private void flagBrokenJson(String key) {
    flags.add("Cut or invalid JSON in " + key);
  }

  private void flagUnreadable(String key) {
    flags.add("Unreadable value in " + key);
  }
}
