package dev.turnbook.command.provider.voice;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.payload.Sha256;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.http.HttpHeaders;

/**
 * Reads each provider's authentication headers, and refuses at once what no body could make right.
 */
final class WebhookSignatures {
  private static final String DIGEST = "([0-9a-fA-F]{64})";
  private static final String TIME = "(\\d{1,15})";
  private static final Duration TOLERANCE = Duration.ofMinutes(30);

  private static final Duration RETELL_TOLERANCE = Duration.ofMinutes(5);

  /** As seconds this is the year 5138, and as milliseconds 1973. */
  private static final long FIRST_MILLIS = 100_000_000_000L;

  private WebhookSignatures() {}

  static SignatureCheck elevenLabs(String secret, HttpHeaders headers, Instant now) {
    String name = "ElevenLabs-Signature";
    String time = part(headers, name, "t=" + TIME, "t=<seconds>,v0=<hex>");
    String digest = part(headers, name, "v0=" + DIGEST, "t=<seconds>,v0=<hex>");
    requireFresh(Instant.ofEpochSecond(Long.parseLong(time)), now, TOLERANCE);
    return SignatureCheck.hmac(secret, time + '.', "", digest);
  }

  static SignatureCheck retell(String apiKey, HttpHeaders headers, Instant now) {
    String name = "X-Retell-Signature";
    String time = part(headers, name, "v=" + TIME, "v=<milliseconds>,d=<hex>");
    String digest = part(headers, name, "d=" + DIGEST, "v=<milliseconds>,d=<hex>");
    requireFresh(Instant.ofEpochMilli(Long.parseLong(time)), now, RETELL_TOLERANCE);
    return SignatureCheck.hmac(apiKey, "", time, digest);
  }

  static SignatureCheck vapi(String secret, HttpHeaders headers, Instant now) {
    String bearer = header(headers, HttpHeaders.AUTHORIZATION).replaceFirst("(?i)^Bearer +", "");
    if (isSame(secret, bearer) || isSame(secret, header(headers, "X-Vapi-Secret"))) {
      return SignatureCheck.GIVEN;
    }
    if (header(headers, "X-Signature").isEmpty()) {
      throw refusal(
          "Send this integration's webhookSecret as a bearer token or in X-Vapi-Secret, or sign with it in X-Signature");
    }
    String time = part(headers, "X-Timestamp", TIME, "seconds or milliseconds since 1970");
    String digest = part(headers, "X-Signature", DIGEST, "an HMAC-SHA256 in hex");
    long number = Long.parseLong(time);
    requireFresh(
        number < FIRST_MILLIS ? Instant.ofEpochSecond(number) : Instant.ofEpochMilli(number),
        now,
        TOLERANCE);
    return SignatureCheck.hmac(secret, time + '.', "", digest);
  }

  /** Compares hashes, so that the time taken tells nothing of the secret's length either. */
  private static boolean isSame(String secret, String sent) {
    return MessageDigest.isEqual(
        Sha256.of(secret.getBytes(UTF_8)), Sha256.of(sent.getBytes(UTF_8)));
  }

  private static String part(HttpHeaders headers, String name, String regex, String form) {
    Pattern pattern = Pattern.compile(regex);
    return Stream.of(header(headers, name).split(",", -1))
        .map(part -> pattern.matcher(part.strip()))
        .filter(Matcher::matches)
        .map(match -> match.group(1))
        .findFirst()
        .orElseThrow(() -> refusal("The header %s must be %s".formatted(name, form)));
  }

  private static String header(HttpHeaders headers, String name) {
    return requireNonNullElse(headers.getFirst(name), "");
  }

  private static void requireFresh(Instant signed, Instant now, Duration tolerance) {
    if (signed.isBefore(now.minus(tolerance)) || signed.isAfter(now.plus(tolerance))) {
      throw refusal(
          "The signature's time is more than %d minutes from the server's"
              .formatted(tolerance.toMinutes()));
    }
  }

  private static Refusal refusal(String detail) {
    return new Refusal(Refusal.Reason.NO_KEY, detail);
  }
}
