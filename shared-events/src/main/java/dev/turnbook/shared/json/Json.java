package dev.turnbook.shared.json;

import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.module.blackbird.BlackbirdModule;

/** Turnbook's JSON mappers. They keep large integers and decimals exact. */
public final class Json {
  /** The deepest nesting read from a sender, in JSON or protobuf. */
  public static final int MAX_DEPTH = 200;

  /** For JSON that a sender wrote. */
  public static final JsonMapper INPUT =
      mapper(StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH));

  /** For JSON that Turnbook writes and must read back, whatever senders' values it wraps. */
  public static final JsonMapper OWN =
      mapper(
          StreamReadConstraints.builder()
              .maxNestingDepth(2 * MAX_DEPTH)
              .maxNameLength(Integer.MAX_VALUE)
              .maxStringLength(Integer.MAX_VALUE)
              .maxNumberLength(Integer.MAX_VALUE));

  /** Writes objects with their keys sorted, so that equal values give equal text. */
  public static final ObjectWriter SORTED =
      OWN.writer().with(JsonNodeFeature.WRITE_PROPERTIES_SORTED);

  /** Matches Jackson's advice on its own settings, which would mean nothing to a sender. */
  private static final Pattern JACKSON_ADVICE =
      Pattern.compile(
          ", from `[^`]*`|: enable `.*| \\((start marker|for \\w+ starting|not recognized as one).*",
          Pattern.DOTALL);

  private Json() {}

  private static JsonMapper mapper(StreamReadConstraints.Builder limits) {
    JsonFactory factory =
        JsonFactory.builder()
            .streamReadConstraints(limits.build())
            // Escaping surrogates one by one lets half an emoji survive.
            .disable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .build();
    return JsonMapper.builder(factory)
        .addModule(new BlackbirdModule())
        .enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
        .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
        .build();
  }

  /** Says what is wrong with malformed JSON, and where. */
  public static String explain(JacksonException e) {
    return explain(e, 0, 0);
  }

  /** Like {@link #explain(JacksonException)}, for a parser that began in the middle of a file. */
  public static String explain(JacksonException e, long linesBefore, long columnsBefore) {
    var location = e.getLocation();
    String cause = JACKSON_ADVICE.matcher(e.getOriginalMessage()).replaceAll("");
    return location == null
        ? cause
        : "%s (line %d, column %d)"
            .formatted(
                cause,
                linesBefore + location.getLineNr(),
                location.getColumnNr() + (location.getLineNr() == 1 ? columnsBefore : 0));
  }
}
