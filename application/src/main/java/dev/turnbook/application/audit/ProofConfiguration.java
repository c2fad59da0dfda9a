package dev.turnbook.application.audit;

import dev.turnbook.application.access.keys.SecretKey;
import dev.turnbook.application.jobs.BackgroundLoop;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class ProofConfiguration {
  @Bean
  SigningKey signingKey(SecretKey secretKey) {
    return SigningKey.of(secretKey);
  }

  @Bean
  BackgroundLoop checkpointing(CheckpointSigner signer) {
    return BackgroundLoop.everySecond("checkpointing", signer::signIfDue);
  }
}
