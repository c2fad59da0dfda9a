package dev.turnbook.reader.dialect;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.shape.AppValues;
import dev.turnbook.reader.shape.MachineText;
import dev.turnbook.reader.shape.MessageShapes;
import dev.turnbook.reader.shape.Piece;
import dev.turnbook.reader.shape.Utterance;
import dev.turnbook.shared.message.Role;
import io.opentelemetry.proto.common.v1.AnyValue;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Reads the messages in a span's attributes for the dialects, and flags what cannot be read. Use
 * {@link #messages} for an attribute that holds messages, {@link #fromText} for plain text, and
 * {@link #fromAttribute} or {@link #fromValue} for whatever an app passed or returned.
 */
final class UtteranceReader {
  private UtteranceReader() {}

  /** Reads an attribute that must hold text, and takes the text literally. */
  static List<Utterance> fromText(SpanFields fields, String key, Role speaker) {
    JsonNode value = fields.asSent(key);
    if (value != null && value.isContainer()) {
      fields.flagUnreadable(key);
    }
    return value == null || value.isContainer() || value.isNull()
        ? List.of()
        : AppValues.text(value.asString(), speaker);
  }

  /** Reads an attribute that is marked as plain text, but may be a value that a program printed. */
  static List<Utterance> fromPrintedText(
      SpanFields fields, String key, Role speaker, Activity activity) {
    List<Utterance> typed = fromText(fields, key, speaker);
    return !typed.isEmpty() && typed.get(0).pieces().get(0) instanceof Piece.Words words
        ? requireNonNullElse(inMachineText(fields, key, words.text(), speaker, activity), typed)
        : typed;
  }

  /** Reads an attribute that holds text as it is, and anything else as JSON. */
  static @Nullable List<Utterance> fromAttribute(
      SpanFields fields, String key, Role speaker, Activity activity) {
    AnyValue sent = fields.value(key);
    JsonNode value = fields.json(key);
    if (sent == null || value == null || value.isNull()) {
      return null;
    }
    boolean modelWroteIt =
        activity == Activity.MODEL && speaker == Role.ASSISTANT && !AppValues.isResponse(value);
    if (!sent.hasStringValue() || !(modelWroteIt || value.isNumber())) {
      return fromValue(fields, key, AppValues.arguments(value), speaker, activity);
    }
    List<Utterance> inside = inMachineText(fields, key, value.stringValue(""), speaker, activity);
    return inside != null || fields.isBroken(key, value) ? inside : fromText(fields, key, speaker);
  }

  /** Reads a value taken from the attribute {@code key}. It may be anything that an app passed. */
  static @Nullable List<Utterance> fromValue(
      SpanFields fields, String key, @Nullable JsonNode value, Role speaker) {
    return fromValue(fields, key, value, speaker, Activity.OTHER);
  }

  /** Reads such a value for a span that may be a model call, whose text is taken more literally. */
  static @Nullable List<Utterance> fromValue(
      SpanFields fields, String key, @Nullable JsonNode sent, Role speaker, Activity activity) {
    if (sent == null) {
      return null;
    }
    boolean ofModel = activity == Activity.MODEL;
    JsonNode value = ofModel && speaker == Role.USER ? AppValues.flatPrompt(sent) : sent;
    boolean isWholeText =
        value.isString() && (ofModel || speaker == Role.ASSISTANT || fields.at(key).isString());
    List<Utterance> inside =
        isWholeText ? inMachineText(fields, key, value.stringValue(), speaker, activity) : null;
    if (inside != null || fields.isBroken(key, fields.at(key))) {
      return inside;
    }
    return isWholeText
        ? AppValues.text(value.stringValue(), speaker)
        : flagged(fields, key, AppValues.read(value, speaker));
  }

  /** The messages in an attribute. Null when it is absent or is broken JSON. */
  static @Nullable List<Utterance> messages(SpanFields fields, String key, Role speaker) {
    AnyValue sent = fields.value(key);
    JsonNode value = fields.json(key);
    if (sent == null || value == null) {
      return null;
    }
    if (sent.hasBytesValue() && !value.isContainer()) {
      fields.flagUnreadable(key);
      return null;
    }
    List<Utterance> inside =
        value.isString()
            ? inMachineText(fields, key, value.stringValue(), speaker, Activity.MODEL)
            : null;
    return inside != null || fields.isBroken(key, value)
        ? inside
        : messages(fields, key, value, speaker);
  }

  /** The messages in a value that a dialect put together. {@code source} is the name to flag. */
  static List<Utterance> messages(SpanFields fields, String source, JsonNode value, Role speaker) {
    return flagged(fields, source, MessageShapes.read(value, speaker));
  }

  private static @Nullable List<Utterance> inMachineText(
      SpanFields fields, String key, String text, Role speaker, Activity activity) {
    List<Utterance> inside =
        activity == Activity.MODEL
            ? MachineText.ofModel(text, speaker)
            : MachineText.ofFunction(text, speaker);
    return inside == null ? null : flagged(fields, key, inside);
  }

  private static List<Utterance> flagged(
      SpanFields fields, String source, List<Utterance> messages) {
    for (Utterance message : messages) {
      if (message.has(Piece.Unreadable.class)) {
        fields.flagUnreadable(source);
      }
    }
    return messages;
  }
}
