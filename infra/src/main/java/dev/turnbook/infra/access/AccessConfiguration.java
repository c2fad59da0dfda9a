package dev.turnbook.infra.access;

import dev.turnbook.infra.background.BackgroundLoop;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class AccessConfiguration {
  @Bean
  BackgroundLoop accessLogging(AccessLog log) {
    return BackgroundLoop.everySecond("access-log", log::flush);
  }
}
