package dev.turnbook.command.http.outbound;

import java.net.http.HttpClient;
import java.time.Duration;

/**
 * The client for URLs that {@link OutboundHosts} allowed. It follows no redirect. It is made at its
 * first use, since loading TLS would slow every start.
 */
public final class OutboundClient {
  public static final HttpClient HTTP =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .followRedirects(HttpClient.Redirect.NEVER)
          .connectTimeout(Duration.ofSeconds(10))
          .build();

  private OutboundClient() {}
}
