package dev.turnbook.application.access.log;

import dev.turnbook.application.access.keys.KeyPurposes;
import dev.turnbook.application.access.keys.SecretKey;
import dev.turnbook.shared.payload.KeyedHash;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Stands in for what callers typed. Without the secret key, a guess cannot be tested. */
@Component
class ValueHashes {
  private static final String SEARCH = "q";
  private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{M}\\p{N}]+");

  private final KeyedHash hash;

  ValueHashes(SecretKey secret) {
    hash = new KeyedHash(secret.derive(KeyPurposes.ACCESS_LOG));
  }

  /** Letter case plays no part. */
  String of(String workspace, String value) {
    return HexFormat.of().formatHex(hash.of(workspace, value.toLowerCase(Locale.ROOT)), 0, 16);
  }

  /** The whole value, and of a search also each word. */
  List<String> ofFilter(String workspace, String name, String value) {
    Stream<String> words =
        name.equals(SEARCH)
            ? BETWEEN_WORDS.splitAsStream(value).filter(word -> !word.isEmpty())
            : Stream.empty();
    return Stream.concat(Stream.of(value), words)
        .map(text -> of(workspace, text))
        .distinct()
        .toList();
  }
}
