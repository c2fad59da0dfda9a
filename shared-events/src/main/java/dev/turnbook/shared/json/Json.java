package dev.turnbook.shared.json;

import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;

/** Mappers that keep large integers and decimals exact. */
public final class Json {
  /** The deepest nesting read from a sender, in JSON or protobuf. */
  public static final int MAX_DEPTH = 200;

  /** For JSON that a sender wrote. */
  public static final JsonMapper INPUT = mapper(MAX_DEPTH);

  /** For JSON that Turnbook writes and reads back, which wraps senders' values a little deeper. */
  public static final JsonMapper OWN = mapper(2 * MAX_DEPTH);

  private Json() {}

  private static JsonMapper mapper(int maxDepth) {
    JsonFactory factory =
        JsonFactory.builder()
            .streamReadConstraints(
                StreamReadConstraints.builder().maxNestingDepth(maxDepth).build())
            // Escaping surrogates one by one lets half an emoji survive.
            .disable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .build();
    return JsonMapper.builder(factory)
        .enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
        .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
        .build();
  }

  /** Says what is wrong with malformed JSON, and where. */
  public static String explain(JacksonException e) {
    if (e instanceof StreamConstraintsException) {
      return e.getOriginalMessage().replaceFirst(", from `.*`", "");
    }
    var location = e.getLocation();
    String cause =
        e.getOriginalMessage().replaceFirst("(?s) \\((start marker|for \\w+ starting) at .*", "");
    return location == null
        ? cause
        : "%s (line %d, column %d)".formatted(cause, location.getLineNr(), location.getColumnNr());
  }
}
