package dev.turnbook.application.access.keys;

/** The purposes of {@link SecretKey#derive} that a rotation must know. Their texts never change. */
public final class KeyPurposes {
  public static final String CREDENTIALS = "integration credentials";
  public static final String MASKING = "masking";
  public static final String ACCESS_LOG = "access-log";
  public static final String COOKIE_NAME = "cookie name";

  private KeyPurposes() {}

  public static String webhookSecret(String subscriptionId) {
    return "subscription " + subscriptionId;
  }
}
