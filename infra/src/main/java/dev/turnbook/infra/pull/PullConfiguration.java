package dev.turnbook.infra.pull;

import dev.turnbook.infra.background.BackgroundLoop;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class PullConfiguration {
  @Bean
  BackgroundLoop pulling(ScheduledReads reads) {
    return BackgroundLoop.everySecond("pulling", reads::startThoseDue);
  }
}
