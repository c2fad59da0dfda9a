package dev.turnbook.application.rebuild;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import dev.turnbook.reader.turn.TraceReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/**
 * Identifies the code that turns spans into rows, so that no release has to remember to say that it
 * changed.
 */
final class ReaderHash {
  private static final List<String> PACKAGES =
      List.of("reader", "query/projection", "query/signals", "quality/signals");

  private ReaderHash() {}

  static String of(TraceReader reader) {
    List<HashCode> parts = new ArrayList<>();
    parts.add(hash(reader.getClass().getNestHost().getName().getBytes(UTF_8)));
    var classes = new PathMatchingResourcePatternResolver(ReaderHash.class.getClassLoader());
    try {
      for (String name : PACKAGES) {
        Resource[] found = classes.getResources("classpath*:dev/turnbook/" + name + "/**/*.class");
        checkState(found.length > 0, "No classes in %s", name);
        for (Resource code : found) {
          parts.add(hash(code.getContentAsByteArray()));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Hashing.combineUnordered(parts).toString();
  }

  private static HashCode hash(byte[] bytes) {
    return Hashing.sha256().hashBytes(bytes);
  }
}
