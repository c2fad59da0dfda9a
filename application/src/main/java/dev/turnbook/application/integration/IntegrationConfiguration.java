package dev.turnbook.application.integration;

import dev.turnbook.application.access.keys.KeyPurposes;
import dev.turnbook.application.access.keys.SecretKey;
import dev.turnbook.application.jobs.BackgroundLoop;
import dev.turnbook.application.settings.Settings;
import dev.turnbook.command.http.outbound.OutboundHosts;
import dev.turnbook.command.provider.integration.CredentialCipher;
import dev.turnbook.command.provider.integration.DeliveryCounter;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class IntegrationConfiguration {
  @Bean
  OutboundHosts outboundHosts(Settings settings) {
    return settings.outboundHosts();
  }

  @Bean
  BackgroundLoop countingWebhooks(DeliveryCounter counter) {
    return BackgroundLoop.everySecond("counting-webhooks", counter::save);
  }

  @Bean
  CredentialCipher credentialCipher(SecretKey key) {
    return new CredentialCipher(key.derive(KeyPurposes.CREDENTIALS));
  }
}
