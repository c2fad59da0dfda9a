package dev.turnbook.infra.background;

import dev.turnbook.command.inbox.Inbox;
import dev.turnbook.command.merge.HeldSpans;
import dev.turnbook.command.merge.InboxMerger;
import dev.turnbook.infra.database.SqlDatabase;
import dev.turnbook.shared.work.Signal;
import java.util.concurrent.atomic.AtomicBoolean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class BackgroundConfiguration {
  @Bean
  BackgroundLoop merging(Inbox inbox, InboxMerger merger) {
    inbox.retrySetAside();
    return new BackgroundLoop("merging", inbox.arrivals(), merger::mergeNext);
  }

  @Bean
  BackgroundLoop expiry(HeldSpans held, SqlDatabase writeDatabase) {
    // Owed from the start, since the last process may have died between deleting and scrubbing.
    AtomicBoolean scrubOwed = new AtomicBoolean(true);
    return new BackgroundLoop(
        "expiry",
        new Signal(),
        () -> {
          if (held.deleteExpired()) {
            scrubOwed.set(true);
            return true;
          }
          if (scrubOwed.get()) {
            scrubOwed.set(!writeDatabase.scrub());
          }
          return false;
        });
  }
}
