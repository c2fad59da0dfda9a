package dev.turnbook.command.body;

import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.ExactJson;
import dev.turnbook.shared.json.Json;
import java.io.InputStream;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.springframework.http.HttpHeaders;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.exc.UnrecognizedPropertyException;

/** Reads a small JSON body into a record, and refuses it with the field and the cause. */
public final class JsonBodies {
  private JsonBodies() {}

  public static <T extends Record> T read(InputStream body, HttpHeaders headers, Class<T> type) {
    JsonNode json = ExactJson.read(RequestBodies.read(body, headers));
    if (!json.isObject()) {
      throw Refusal.invalid("The body must be a JSON object");
    }
    try {
      return Json.INPUT
          .readerFor(type)
          .with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .without(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .readValue(json.toString());
    } catch (UnrecognizedPropertyException e) {
      throw Refusal.invalid(
          "%s is no field here; the fields are %s"
              .formatted(Refusal.quote(path(e)), new TreeSet<>(e.getKnownPropertyIds())));
    } catch (JacksonException e) {
      throw e.getCause() instanceof Refusal refusal
          ? refusal
          : Refusal.invalid(Refusal.quote(path(e)) + " has a value of the wrong type");
    }
  }

  private static String path(JacksonException e) {
    return e.getPath().stream()
        .map(JacksonException.Reference::getPropertyName)
        .filter(Objects::nonNull)
        .collect(Collectors.joining("."));
  }
}
