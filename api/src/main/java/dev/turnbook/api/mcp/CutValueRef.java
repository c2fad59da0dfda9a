package dev.turnbook.api.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.shared.failure.Refusal;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/**
 * Names a value that was cut.
 *
 * @param digest of its text, so that pieces of two different values are never joined
 */
record CutValueRef(ValueLocation place, String digest) {
  private static final Pattern FORM =
      Pattern.compile(
          "(summary|entry|turn|diff):([0-9a-f]{32}):(\\d{1,9}(?:\\.\\d{1,9}){0,9}):([0-9a-f]{8}):(.*)");

  static CutValueRef to(ValueLocation place, String text) {
    CRC32 digest = new CRC32();
    digest.update(text.getBytes(UTF_8));
    return new CutValueRef(place, HexFormat.of().toHexDigits((int) digest.getValue()));
  }

  static CutValueRef parse(String text) {
    Matcher groups = FORM.matcher(text);
    if (!groups.matches()) {
      throw invalid();
    }
    return new CutValueRef(
        new ValueLocation(
            ValueLocation.Source.valueOf(groups.group(1).toUpperCase(Locale.ROOT)),
            groups.group(2),
            groups.group(5),
            Stream.of(groups.group(3).split("\\.", -1)).map(Integer::valueOf).toList()),
        groups.group(4));
  }

  static Refusal invalid() {
    return Refusal.invalid("ref is not the ref of a cut value");
  }

  @Override
  public String toString() {
    return String.join(
        ":",
        place.source().name().toLowerCase(Locale.ROOT),
        place.conversationId(),
        place.path().stream().map(String::valueOf).collect(Collectors.joining(".")),
        digest,
        place.key());
  }
}
