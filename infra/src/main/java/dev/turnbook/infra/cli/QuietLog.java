package dev.turnbook.infra.cli;

import static java.util.Objects.requireNonNull;

import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;

/** Logs only errors until it is closed, so that the drivers do not bury a command's answer. */
final class QuietLog implements AutoCloseable {
  private final LoggingSystem logging = LoggingSystem.get(QuietLog.class.getClassLoader());
  private final LogLevel earlierLevel =
      requireNonNull(logging.getLoggerConfiguration(LoggingSystem.ROOT_LOGGER_NAME))
          .getEffectiveLevel();

  QuietLog() {
    logging.setLogLevel(LoggingSystem.ROOT_LOGGER_NAME, LogLevel.ERROR);
  }

  @Override
  public void close() {
    logging.setLogLevel(LoggingSystem.ROOT_LOGGER_NAME, earlierLevel);
  }
}
