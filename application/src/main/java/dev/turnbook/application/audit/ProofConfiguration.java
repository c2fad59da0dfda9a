package dev.turnbook.application.audit;

import dev.turnbook.application.access.keys.SecretKey;
import dev.turnbook.application.jobs.BackgroundLoop;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class ProofConfiguration {
  @Bean
  SigningKey signingKey(SecretKey secretKey) {
    return new SigningKey(secretKey.derive("signing"));
  }

  @Bean
  BackgroundLoop checkpointing(CheckpointSigner notary) {
    return BackgroundLoop.everySecond("checkpointing", notary::signIfDue);
  }
}
