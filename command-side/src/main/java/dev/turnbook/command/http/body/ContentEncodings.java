package dev.turnbook.command.http.body;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.turnbook.shared.failure.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;

/** The compressions of a request's body, over any transport. */
public final class ContentEncodings {

  /** A zstd frame chooses how much memory its reader sets aside; this caps it at 32 MiB. */
  private static final int MAX_ZSTD_WINDOW_LOG = 25;

  private ContentEncodings() {}

  public static InputStream decompress(String encoding, InputStream packed) throws IOException {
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
}
