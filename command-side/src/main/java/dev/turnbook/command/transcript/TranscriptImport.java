package dev.turnbook.command.transcript;

import dev.turnbook.command.privacy.masking.Masker;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.ExternalIds;
import dev.turnbook.shared.json.ExactJson;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.message.Role;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A checked import. Messages and metadata are the JSON that was sent, with roles and known types of
 * parts in lower case. With a {@code format}, the messages are {@link ProviderMessages converted}.
 *
 * @param instructions a JSON string
 * @param startedAt as given, else the first message's timestamp
 */
record TranscriptImport(
    String externalId,
    byte[] messages,
    byte @Nullable [] instructions,
    byte @Nullable [] metadata,
    @Nullable Instant startedAt,
    ImportLabels labels) {
  /** Limited because each metadata value is indexed, for filtering. */
  static final int MAX_METADATA_VALUES = 10_000;

  private static final List<String> FIELDS =
      List.of("externalId", "messages", "startedAt", "metadata");

  /** Reads a request body, or refuses it with the field and the cause. */
  static TranscriptImport parse(byte[] body) {
    ImportField root = new ImportField("", ExactJson.read(body));
    root.object().propertyNames().forEach(TranscriptImport::refuseMisspelling);
    String externalId = externalId(root.get("externalId"));

    ProviderMessages converted = hasFormat(root) ? ProviderMessages.of(root) : null;
    List<ImportField> messages =
        converted != null ? converted.messages() : root.get("messages").items();
    String instructions =
        converted != null
            ? converted.instructions()
            : root.get("instructions").value().stringValue("");
    messages.forEach(TranscriptImport::checkMessage);

    Instant startedAt = root.get("startedAt").optionalTime();
    if (startedAt == null && !messages.isEmpty()) {
      startedAt = messages.get(0).get("timestamp").optionalTime();
    }
    return new TranscriptImport(
        externalId,
        Json.OWN.writeValueAsBytes(messages.stream().map(ImportField::value).toList()),
        instructions.isEmpty() ? null : Json.OWN.writeValueAsBytes(instructions),
        metadata(root.get("metadata")),
        startedAt,
        ImportLabels.of(root.object()));
  }

  TranscriptImport masked(Masker masker) {
    return new TranscriptImport(
        externalId,
        masker.messages(messages),
        instructions == null ? null : masker.messages(instructions),
        metadata == null ? null : masker.metadata(metadata),
        startedAt,
        labels.masked(masker));
  }

  /**
   * Refuses a near miss such as {@code external_id}. Other unknown fields are ignored, so that the
   * API's answer for a conversation can be imported as it is.
   */
  private static void refuseMisspelling(String name) {
    for (String field : FIELDS) {
      if (!field.equals(name) && field.equalsIgnoreCase(name.replaceAll("[-_ ]", ""))) {
        throw Refusal.invalid("%s must be spelled %s".formatted(Refusal.quote(name), field));
      }
    }
  }

  /**
   * Whether a provider's format is named. Both are read by the same code, since they never
   * conflict.
   */
  private static boolean hasFormat(ImportField root) {
    ImportField format = root.get("format");
    if (!format.isAbsent() && !format.value().stringValue("").matches("(?i)openai|anthropic")) {
      throw format.mustBe("openai or anthropic");
    }
    return !format.isAbsent();
  }

  private static String externalId(ImportField field) {
    if (!field.value().isString() && !field.value().isIntegralNumber()) {
      throw field.mustBe("a string or an integer");
    }
    return ExternalIds.require(field.path(), field.value().asString());
  }

  private static void checkMessage(ImportField message) {
    ObjectNode object = message.object();
    ImportField roleField = message.get("role");
    Role role =
        Role.named(roleField.value().stringValue(""))
            .orElseThrow(() -> roleField.mustBe("user, assistant or tool"));
    object.put("role", role.label());
    message.get("timestamp").optionalTime();
    message.get("parts").items().forEach(part -> checkPart(part, role));
  }

  private static void checkPart(ImportField part, Role role) {
    ObjectNode object = part.object();
    String type = part.get("type").name().strip().toLowerCase(Locale.ROOT);
    switch (type) {
      case "text" -> part.get("content").text();
      case "tool_call" -> {
        requireRole(part, role, Role.ASSISTANT);
        part.get("id").name();
        part.get("name").name();
      }
      case "tool_call_response" -> {
        requireRole(part, role, Role.TOOL);
        part.get("id").name();
        if (part.get("response").value().isMissingNode()) {
          throw part.get("response").mustBe("any JSON value, null included");
        }
      }
      default -> {
        return;
      }
    }
    object.put("type", type);
  }

  private static void requireRole(ImportField part, Role role, Role needed) {
    if (role != needed) {
      throw Refusal.invalid(
          "%s is a %s, so its message's role must be %s, not %s"
              .formatted(part.path(), part.get("type").text(), needed.label(), role.label()));
    }
  }

  private static byte @Nullable [] metadata(ImportField field) {
    if (field.isAbsent()) {
      return null;
    }
    if (countValues(field.object()) > MAX_METADATA_VALUES) {
      throw Refusal.invalid("metadata holds more than " + MAX_METADATA_VALUES + " values");
    }
    return Json.OWN.writeValueAsBytes(field.value());
  }

  private static int countValues(JsonNode node) {
    return node.isContainer()
        ? node.valueStream().mapToInt(TranscriptImport::countValues).sum()
        : 1;
  }
}
