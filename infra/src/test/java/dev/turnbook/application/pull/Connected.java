package dev.turnbook.application.pull;

import static dev.turnbook.infra.support.Chats.exchanges;
import static dev.turnbook.infra.support.Chats.user;
import static org.awaitility.Awaitility.await;

import dev.turnbook.application.jobs.JobRunner;
import dev.turnbook.command.http.outbound.OutboundHosts;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.shared.json.Json;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A new workspace with a connection to a provider, which is closed with it. */
final class Connected implements AutoCloseable {
  static final Map<String, String> LOOPBACK = Map.of(OutboundHosts.SETTING, "127.0.0.1");

  final FakeProvider provider;
  final String id;
  private final TestServer server;
  private final String key;

  Connected(TestServer server, FakeProvider provider) {
    this.server = server;
    this.provider = provider;
    this.key = server.newWorkspace().key();
    this.id =
        api()
            .post("/integrations", Json.OWN.writeValueAsString(provider.connection()))
            .ok()
            .path("id")
            .asString();
  }

  /** A restart changes the port. */
  Api api() {
    return server.admin().withKey(key);
  }

  Instant now() {
    return server.component(Clock.class).instant().truncatedTo(ChronoUnit.MILLIS);
  }

  void addTurn(String chat, String question, String reply) {
    provider.addTurn(
        chat,
        now().minus(Duration.ofHours(1)).plusSeconds(10L * provider.rows.size()),
        question,
        reply);
  }

  String importChat(String chat) {
    return api().importMessages(chat, user("imported")).ok().path("id").asString();
  }

  /** Lets time pass, and waits for this connection's pulls that fall due. */
  void pass(Duration time) {
    server.advance(time);
    await()
        .atMost(Duration.ofSeconds(30))
        .pollInterval(Duration.ofMillis(20))
        .until(
            () -> {
              server.component(JobRunner.class).startDueJobs();
              return server
                      .sql()
                      .sql("SELECT COUNT(*) FROM job WHERE lane = ? AND due_at <= ?")
                      .params(id, now().toEpochMilli())
                      .query(Long.class)
                      .single()
                  == 0;
            });
  }

  long pullsOwed() {
    return server
        .sql()
        .sql("SELECT COUNT(*) FROM job WHERE lane = ?")
        .param(id)
        .query(Long.class)
        .single();
  }

  List<String> turns(String chat) {
    return exchanges(api().read(chat));
  }

  Api.Reply lookUp(String chat) {
    return api()
        .post("/conversations/lookup", Json.OWN.writeValueAsString(Map.of("externalId", chat)));
  }

  JsonNode test() {
    return api().call("POST", "/integrations/" + id + "/test").ok();
  }

  String lastError() {
    return api().call("GET", "/integrations/" + id).ok().path("lastError").stringValue(null);
  }

  @Override
  public void close() {
    api().call("DELETE", "/integrations/" + id).ok();
    provider.close();
  }
}
