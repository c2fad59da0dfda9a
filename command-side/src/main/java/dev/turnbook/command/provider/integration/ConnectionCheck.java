package dev.turnbook.command.provider.integration;

/** Tries an integration's credentials at its provider. */
public interface ConnectionCheck {
  Provider provider();

  /** Whether the integration has credentials that the provider can be asked about. */
  default boolean appliesTo(Integration integration) {
    return integration.type() == provider();
  }

  /**
   * Returns what was found, in words.
   *
   * @throws ProviderFailure when the provider cannot be reached or refuses
   */
  String check(Integration integration) throws InterruptedException;
}
