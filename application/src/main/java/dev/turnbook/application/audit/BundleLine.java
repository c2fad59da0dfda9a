package dev.turnbook.application.audit;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.HexFormat;

/** One line of an evidence bundle. The format is in docs/reference/proof.md; bytes are base64. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "line")
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
sealed interface BundleLine {
  String FORMAT = "turnbook-evidence-1";

  /** The first line. */
  @JsonTypeName("header")
  record Header(String format, String conversation, Instant madeAt, String publicKey)
      implements BundleLine {}

  /** An event as it is stored. */
  @JsonTypeName("event")
  record Event(String type, String revision, String hash, byte[] json) implements BundleLine {}

  /** A payload, after the first event that points to it. */
  @JsonTypeName("payload")
  record Payload(long id, byte[] salt, byte[] data) implements BundleLine {}

  /** The last line, which signs all the others. */
  @JsonTypeName("seal")
  record Seal(String signature) implements BundleLine {}

  /** What the seal signs, given the digest of the lines before it. */
  static String statement(MessageDigest lines) {
    return FORMAT + '\n' + HexFormat.of().formatHex(lines.digest()) + '\n';
  }
}
