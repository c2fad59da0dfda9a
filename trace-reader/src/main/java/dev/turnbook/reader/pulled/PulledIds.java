package dev.turnbook.reader.pulled;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import dev.turnbook.shared.payload.Sha256;
import java.util.regex.Pattern;

/** Turns a provider's ids into OTLP's trace and span ids, the same on every pull. */
final class PulledIds {
  private static final Pattern TRACE = Pattern.compile("(?!0+$)\\p{XDigit}{32}");
  private static final Pattern SPAN = Pattern.compile("(?!0+$)\\p{XDigit}{16}");
  private static final Pattern UUID_TEXT =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private PulledIds() {}

  /** Hex and UUIDs keep their digits. Other text need be unique only within its project. */
  static ByteString trace(String project, String id) {
    String digits = UUID_TEXT.matcher(id).matches() ? id.replace("-", "") : id;
    return TRACE.matcher(digits).matches()
        ? ByteString.fromHex(digits)
        : hashed(project + '\0' + id, 16);
  }

  /** A UUID is hashed and not cut to size, since UUIDs made at the same moment begin alike. */
  static ByteString span(String id) {
    return SPAN.matcher(id).matches() ? ByteString.fromHex(id) : hashed(id, 8);
  }

  private static ByteString hashed(String text, int size) {
    return ByteString.copyFrom(Sha256.of(text.getBytes(UTF_8)), 0, size);
  }
}
