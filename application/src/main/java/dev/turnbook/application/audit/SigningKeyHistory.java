package dev.turnbook.application.audit;

import dev.turnbook.shared.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * Says which keys may sign a checkpoint: one trusted key, and the keys that an unbroken line of
 * handovers joins to it. Whatever does not hold is thrown as a {@link Finding.Broken}.
 */
final class SigningKeyHistory {
  /** The stored setting that holds the handovers, oldest first. */
  static final String SETTING = "key-handovers";

  private final List<KeyHandover> handovers;

  /** Absent when there is no trusted key and no handover. */
  private final @Nullable String currentKey;

  /** With no {@code trustedKey}, the handovers need only agree with each other. */
  SigningKeyHistory(List<KeyHandover> handovers, @Nullable String trustedKey) {
    this.handovers = handovers;
    KeyHandover last = null;
    for (KeyHandover handover : handovers) {
      if (last != null
          && (!handover.oldKey().equals(last.newKey()) || handover.events() < last.events())) {
        throw editedHandovers();
      }
      last = handover;
    }
    currentKey = last == null ? trustedKey : last.newKey();
    if (trustedKey != null && !trustedKey.equals(currentKey) && !isRetired(trustedKey)) {
      throw badSignature(
          "The stored key handovers do not name the key %s."
              .formatted(SigningKey.fingerprint(trustedKey)));
    }
  }

  /** Reads the stored setting, and checks each handover's signatures. */
  static List<KeyHandover> parse(String json) {
    KeyHandover[] handovers;
    try {
      handovers = Json.OWN.readValue(json, KeyHandover[].class);
    } catch (JacksonException e) {
      throw editedHandovers();
    }
    if (handovers == null) {
      throw editedHandovers();
    }
    for (KeyHandover handover : handovers) {
      if (handover == null || !handover.hasValidSignatures()) {
        throw editedHandovers();
      }
    }
    return List.of(handovers);
  }

  String jsonWith(KeyHandover next) {
    List<KeyHandover> all = new ArrayList<>(handovers);
    all.add(next);
    return Json.OWN.writeValueAsString(all);
  }

  List<KeyHandover> handovers() {
    return handovers;
  }

  boolean isRetired(String publicKey) {
    return retirementOf(publicKey).isPresent();
  }

  /** The {@code kind} of checkpoint, "saved" or "stored", is for the finding's text. */
  void requireTrusted(Checkpoint checkpoint, String kind) {
    if (currentKey == null || currentKey.equals(checkpoint.publicKey())) {
      return;
    }
    String signed =
        "The %s checkpoint at event %d is signed by the key %s"
            .formatted(kind, checkpoint.events(), SigningKey.fingerprint(checkpoint.publicKey()));
    KeyHandover retirement = retirementOf(checkpoint.publicKey()).orElse(null);
    if (retirement == null) {
      throw badSignature("%s, not by %s.".formatted(signed, SigningKey.fingerprint(currentKey)));
    }
    if (checkpoint.events() > retirement.events()) {
      throw badSignature(
          "%s, which was retired at event %d.".formatted(signed, retirement.events()));
    }
  }

  /**
   * The digest that the current key may carry on without reading the events behind it. After a
   * rotation that is only the digest in the last handover, since a retired key could sign another.
   */
  LogDigest digestToExtend(@Nullable Checkpoint latest) {
    LogDigest digest = latest == null ? new LogDigest() : new LogDigest(latest);
    if (latest != null) {
      requireTrusted(latest, "stored");
    }
    if (!handovers.isEmpty() && (latest == null || !latest.publicKey().equals(currentKey))) {
      KeyHandover last = handovers.get(handovers.size() - 1);
      if (last.events() != digest.events() || !last.digest().equals(digest.digest())) {
        throw badSignature(
            "The latest stored checkpoint is not the one that the key handover of %s names."
                .formatted(last.madeAt()));
      }
    }
    return digest;
  }

  private Optional<KeyHandover> retirementOf(String publicKey) {
    return handovers.stream().filter(handover -> handover.oldKey().equals(publicKey)).findFirst();
  }

  private static Finding.Broken editedHandovers() {
    return badSignature("The stored key handovers were changed after they were signed.");
  }

  private static Finding.Broken badSignature(String detail) {
    return Finding.inLog(Finding.Problem.BAD_SIGNATURE, detail);
  }
}
