package dev.turnbook.infra.engines;

import dev.turnbook.application.freshness.Freshness;
import dev.turnbook.application.jobs.BackgroundLoop;
import dev.turnbook.application.settings.DataFolder;
import dev.turnbook.application.settings.Engines;
import dev.turnbook.application.settings.Settings;
import dev.turnbook.infra.postgres.Nodes;
import dev.turnbook.query.projection.Projection;
import java.util.UUID;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Profile;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Makes this process one of the nodes on a PostgreSQL database. */
@Configuration(proxyBeanMethods = false)
@Profile(Engines.POSTGRESQL)
class ClusterConfiguration {
  @Bean
  Nodes nodes(JdbcClient sql, Settings settings, DataFolder folder, Projection projection)
      throws InterruptedException {
    String mongoUri = settings.engines().mongoUri();
    Nodes nodes =
        Nodes.join(
            sql,
            new Nodes.Node(
                folder.keep(DataFolder.NODE_ID, UUID.randomUUID().toString()),
                mongoUri == null
                    ? Nodes.OWN_FILE
                    : mongoUri.replaceFirst("//[^/]*@", "//").replaceFirst("\\?.*", "")));
    projection.take(nodes.partitions());
    return nodes;
  }

  /** A loop of its own, so that a node which is slow to hand over partitions does not seem dead. */
  @Bean
  BackgroundLoop heartbeat(Nodes nodes) {
    return BackgroundLoop.everySecond("heartbeat", nodes::beat);
  }

  @Bean
  BackgroundLoop dividingPartitions(Nodes nodes, Projection projection, Freshness freshness) {
    return BackgroundLoop.everySecond(
        "dividing partitions",
        () -> {
          projection.take(nodes.partitions());
          freshness.watchForOutage();
        });
  }
}
