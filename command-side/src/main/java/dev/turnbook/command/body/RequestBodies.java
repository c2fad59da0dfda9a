package dev.turnbook.command.body;

import static java.util.Objects.requireNonNullElse;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.turnbook.shared.failure.Refusal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import org.springframework.http.HttpHeaders;

/** Reads a request's body, and never holds or inflates more than the limit. */
public final class RequestBodies {
  /** Before and after decompression. */
  public static final int MAX_BYTES = 10 * 1024 * 1024;

  /** A zstd frame chooses how much memory its reader sets aside; this caps it at 32 MiB. */
  private static final int MAX_ZSTD_WINDOW_LOG = 25;

  private RequestBodies() {}

  public static byte[] read(InputStream body, HttpHeaders headers) {
    if (headers.getContentLength() > MAX_BYTES) {
      throw tooLarge("The body");
    }
    byte[] sent;
    try {
      sent = upToLimit(body, "The body");
    } catch (IOException e) {
      throw Refusal.invalid("The body was cut off before its end");
    }
    String encoding =
        requireNonNullElse(headers.getFirst(HttpHeaders.CONTENT_ENCODING), "")
            .strip()
            .toLowerCase(Locale.ROOT);
    if (encoding.isEmpty() || encoding.equals("identity")) {
      return sent;
    }
    try (InputStream inflated = inflater(encoding, new ByteArrayInputStream(sent))) {
      return upToLimit(inflated, "The decompressed body");
    } catch (IOException e) {
      throw Refusal.invalid(
          "Content-Encoding says %s, but the body cannot be read so: %s"
              .formatted(encoding, requireNonNullElse(e.getMessage(), "it ends too early")));
    }
  }

  public static InputStream inflater(String encoding, InputStream packed) throws IOException {
    return switch (encoding) {
      case "gzip", "x-gzip" -> new GZIPInputStream(packed, 8192);
      case "deflate", "zlib" -> new InflaterInputStream(packed);
      case "zstd" -> new ZstdInputStreamNoFinalizer(packed).setLongMax(MAX_ZSTD_WINDOW_LOG);
      default ->
          throw new Refusal(
              Refusal.Reason.UNSUPPORTED,
              "Content-Encoding must be gzip, deflate or zstd, not " + Refusal.quote(encoding));
    };
  }

  private static byte[] upToLimit(InputStream in, String what) throws IOException {
    byte[] bytes = in.readNBytes(MAX_BYTES + 1);
    if (bytes.length > MAX_BYTES) {
      throw tooLarge(what);
    }
    return bytes;
  }

  public static Refusal tooLarge(String what) {
    return new Refusal(Refusal.Reason.TOO_LARGE, what + " is larger than the limit of 10 MiB");
  }
}
