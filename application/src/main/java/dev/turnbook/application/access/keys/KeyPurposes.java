package dev.turnbook.application.access.keys;

/** The purposes of {@link SecretKey#derive} that a rotation must know. Their texts never change. */
public final class KeyPurposes {
  public static final String CREDENTIALS = "integration credentials";
  public static final String ALERT_URLS = "alert urls";
  public static final String MASKING = "masking";
  public static final String ACCESS_LOG = "access-log";
  public static final String COOKIE_NAME = "cookie name";

  private KeyPurposes() {}

  /** Takes the id of a subscription or of an alert rule. */
  public static String webhookSecret(String receiverId) {
    return "subscription " + receiverId;
  }
}
