package dev.turnbook.infra.backup;

import dev.turnbook.application.jobs.BackgroundLoop;
import dev.turnbook.application.settings.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class BackupConfiguration {
  /**
   * What a killed backup leaves is a copy that nobody knows of, and that no erasure would reach.
   */
  @Bean
  BackgroundLoop deletingPartialBackups(Settings settings) {
    return BackgroundLoop.everySecond(
        "deleting-partial-backups",
        () -> {
          try {
            PartialCopy.deleteNotedIn(settings.data());
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }
}
