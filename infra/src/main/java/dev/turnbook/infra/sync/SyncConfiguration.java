package dev.turnbook.infra.sync;

import dev.turnbook.infra.background.BackgroundLoop;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class SyncConfiguration {
  @Bean
  BackgroundLoop dispatching(Deliveries deliveries) {
    return BackgroundLoop.everySecond("dispatching", deliveries::startThoseDue);
  }
}
