package dev.turnbook.application.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.shared.payload.Sha256;

/** The running digest over the event log, in the order of positions. */
final class LogDigest {
  private long events;
  private long position;
  private String digest = "0".repeat(64);
  private String lastHash = "";

  LogDigest() {}

  /** Continues the digest that a checkpoint holds. */
  LogDigest(Checkpoint from) {
    events = from.events();
    position = from.position();
    digest = from.digest();
    lastHash = from.lastHash();
  }

  void add(StoredEvent event, long at) {
    events++;
    position = at;
    lastHash = event.hash();
    digest = Sha256.hex((digest + lastHash).getBytes(UTF_8));
  }

  long events() {
    return events;
  }

  long position() {
    return position;
  }

  String digest() {
    return digest;
  }

  String lastHash() {
    return lastHash;
  }
}
