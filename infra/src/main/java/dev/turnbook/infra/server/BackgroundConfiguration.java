package dev.turnbook.infra.server;

import dev.turnbook.application.access.session.FormSubmissions;
import dev.turnbook.application.changes.SettingsWatch;
import dev.turnbook.application.freshness.PacedMerging;
import dev.turnbook.application.jobs.BackgroundLoop;
import dev.turnbook.application.privacy.Scrubber;
import dev.turnbook.application.rebuild.Rebuilds;
import dev.turnbook.command.ingest.inbox.Inbox;
import dev.turnbook.command.ingest.merge.InboxMerger;
import dev.turnbook.command.privacy.erasure.SubjectIndexUpgrade;
import dev.turnbook.command.privacy.retention.Expiry;
import dev.turnbook.shared.work.WakeUp;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class BackgroundConfiguration {
  @Bean
  BackgroundLoop merging(Inbox inbox, PacedMerging merger) {
    inbox.retrySetAside();
    return new BackgroundLoop(
        "merging", inbox.arrivals(), InboxMerger.GATHERING.dividedBy(2), merger::mergeNext);
  }

  @Bean
  BackgroundLoop expiring(Expiry expiry, SubjectIndexUpgrade outdated) {
    outdated.update(); // No loop runs yet, and no request is taken.
    return new BackgroundLoop("expiring", expiry.policyChanges(), expiry::expireNext);
  }

  @Bean
  BackgroundLoop watchingSettings(SettingsWatch watch) {
    watch.recordFound(); // Before any request, so that the record is whole once the server answers.
    return BackgroundLoop.everyMinute("watching-settings", watch::recordFound);
  }

  @Bean
  BackgroundLoop forgettingForms(FormSubmissions forms) {
    return BackgroundLoop.everyMinute("forgetting-forms", forms::deleteExpired);
  }

  @Bean
  BackgroundLoop rebuilding(Rebuilds rebuilds) {
    return new BackgroundLoop("rebuilding", new WakeUp(), rebuilds::workOn);
  }

  @Bean
  BackgroundLoop scrubbing(Scrubber scrubber) {
    return BackgroundLoop.everySecond("scrubbing", scrubber::scrubIfOwed);
  }
}
