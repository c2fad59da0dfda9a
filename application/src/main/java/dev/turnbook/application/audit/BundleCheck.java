package dev.turnbook.application.audit;

import dev.turnbook.application.terminal.Terminal;
import dev.turnbook.shared.event.ConversationEvent;
import dev.turnbook.shared.event.Revision;
import dev.turnbook.shared.event.Stamp;
import dev.turnbook.shared.failure.OperatorError;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.payload.PayloadRef;
import dev.turnbook.shared.payload.Sha256;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** Checks an evidence bundle with nothing but the file, and prints what it proves. */
public final class BundleCheck {
  private static final JsonMapper STRICT =
      Json.OWN.rebuild().enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES).build();

  private final MessageDigest digest = Sha256.start();
  private final BundleHistory history = new BundleHistory();
  private final Path file;
  private final BufferedReader in;
  private long lineNumber;
  private String text = "";
  private BundleLine line;

  private BundleCheck(Path file, BufferedReader in) {
    this.file = file;
    this.in = in;
    this.line = read();
  }

  /** Throws {@link Finding.Broken}, and then prints nothing, unless the whole bundle is intact. */
  public static void run(Path file, @Nullable String trustedKey, PrintWriter out) {
    // This charset keeps every byte as it is, for the digest.
    try (BufferedReader in = Files.newBufferedReader(file, StandardCharsets.ISO_8859_1)) {
      new BundleCheck(file, in).run(trustedKey, out);
    } catch (IOException | UncheckedIOException e) {
      throw new OperatorError("%s cannot be read: %s".formatted(file, e.getMessage()), e);
    }
  }

  private void run(@Nullable String trustedKey, PrintWriter out) throws IOException {
    if (!(line instanceof BundleLine.Header header) || !header.format().equals(BundleLine.FORMAT)) {
      throw notABundle();
    }
    String conversation = header.conversation();
    HashChain chain = new HashChain(conversation);
    BundlePayloads payloads = new BundlePayloads(conversation);
    advance();
    while (line instanceof BundleLine.Event event) {
      ConversationEvent taken = chain.take(stored(event, conversation, chain.version() + 1));
      advance();
      history.take(taken);
      payloads.take(taken, payload -> takePayload(payload, taken.stamp()));
    }
    if (!(line instanceof BundleLine.Seal seal) || chain.version() == 0 || in.read() != -1) {
      throw notABundle();
    }
    payloads.missing().requireNone();
    if (!SigningKey.verifies(header.publicKey(), BundleLine.statement(digest), seal.signature())) {
      throw Finding.inConversation(
          Finding.Problem.BAD_SIGNATURE,
          conversation,
          "The bundle was changed after it was signed.");
    }
    String signer = SigningKey.fingerprint(header.publicKey());
    if (trustedKey != null && !trustedKey.equals(header.publicKey())) {
      throw Finding.inConversation(
          Finding.Problem.BAD_SIGNATURE,
          conversation,
          "The bundle is signed by the key %s, and the checkpoint by %s. If the secret key was rotated between them, give a checkpoint from the bundle's time."
              .formatted(signer, SigningKey.fingerprint(trustedKey)));
    }
    String historyText = historyText();
    out.printf(
        "Intact: %s and %s of conversation %s.%n",
        Terminal.count(chain.version(), "event"),
        Terminal.count(payloads.included(), "payload"),
        Terminal.inert(conversation));
    out.printf(
        "Signed at %s by the key %s%s%n",
        header.madeAt(),
        signer,
        trustedKey == null
            ? ". Anyone can sign a bundle, so compare this key with your server's."
            : ", which also signed the checkpoint.");
    out.print(historyText);
  }

  /** Anyone can sign a bundle, so a good seal does not mean that the content can be read. */
  private String historyText() {
    StringWriter printed = new StringWriter();
    try {
      history.print(new PrintWriter(printed));
    } catch (RuntimeException e) {
      throw new OperatorError(
          file + " holds a transcript or spans that cannot be read, so it proves nothing.", e);
    }
    return printed.toString();
  }

  private boolean takePayload(PayloadRef wanted, Stamp event) {
    if (!(line instanceof BundleLine.Payload payload) || payload.id() != wanted.id()) {
      return false;
    }
    HashChain.requireContent(event, wanted, payload.salt(), payload.data());
    history.take(wanted, payload.data());
    advance();
    return true;
  }

  private static StoredEvent stored(BundleLine.Event event, String conversation, long expected) {
    try {
      StoredEvent stored =
          new StoredEvent(
              conversation,
              expected,
              Revision.stored(event.type(), event.revision()),
              event.json(),
              event.hash());
      // An intact event states its own version, which shows where an event was removed.
      return stored.hash().equals(event.hash())
          ? new StoredEvent(
              conversation,
              HashChain.read(stored).stamp().version(),
              stored.revision(),
              stored.json(),
              event.hash())
          : stored;
    } catch (Revision.Unknown e) {
      throw Finding.unknownEvent(conversation, expected);
    }
  }

  private void advance() {
    digest.update((text + '\n').getBytes(StandardCharsets.ISO_8859_1));
    line = read();
  }

  private BundleLine read() {
    try {
      lineNumber++;
      String next = in.readLine();
      if (next == null) {
        throw lineNumber == 1
            ? notABundle()
            : new OperatorError(
                file + " ends before its seal, so it proves nothing. Fetch it again.");
      }
      text = next;
      return Optional.ofNullable(STRICT.readValue(next, BundleLine.class))
          .orElseThrow(this::notABundle);
    } catch (JacksonException e) {
      throw notABundle();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private OperatorError notABundle() {
    return new OperatorError(
        "%s is not an evidence bundle at line %d. A checkpoint is given with --checkpoint."
            .formatted(file, lineNumber));
  }
}
