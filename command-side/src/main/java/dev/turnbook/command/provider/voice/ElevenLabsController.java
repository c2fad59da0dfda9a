package dev.turnbook.command.provider.voice;

import dev.turnbook.command.http.body.Body;
import dev.turnbook.command.http.body.JsonBody;
import dev.turnbook.command.provider.integration.Integration;
import dev.turnbook.command.provider.integration.Integrations;
import dev.turnbook.command.provider.integration.Provider;
import dev.turnbook.command.provider.integration.ProviderFailure;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.shared.json.Times;
import java.time.Instant;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Uses an integration's key on an admin's behalf. Call ids go in bodies, to stay out of logs. */
@RestController
record ElevenLabsController(
    Integrations integrations, Backfill backfill, LiveCallMonitors monitors) {

  record Monitoring(boolean started) {}

  private interface Work<T> {
    T with(Integration integration) throws InterruptedException;
  }

  @PostMapping("/integrations/{id}/calls/search")
  @Needs(Scope.ADMIN)
  Backfill.CallPage search(Caller caller, @PathVariable String id, Body body)
      throws InterruptedException {
    JsonBody json = JsonBody.read(body, "from", "to", "agentId", "cursor");
    Instant from = Times.parse("from", json.text("from"));
    Instant to = Times.parse("to", json.text("to"));
    if (!from.isBefore(to)) {
      throw Refusal.invalid("from must be before to");
    }
    String agentId = json.has("agentId") ? json.text("agentId") : null;
    String cursor = json.has("cursor") ? json.text("cursor") : null;
    return run(caller, id, integration -> backfill.find(integration, from, to, agentId, cursor));
  }

  @PostMapping("/integrations/{id}/calls/backfill")
  @Needs(Scope.ADMIN)
  Backfill.Result bringIn(Caller caller, @PathVariable String id, Body body)
      throws InterruptedException {
    String callId = callId(body);
    return run(caller, id, integration -> backfill.bringIn(integration, callId));
  }

  @PostMapping("/integrations/{id}/calls/monitor")
  @Needs(Scope.ADMIN)
  Monitoring monitor(Caller caller, @PathVariable String id, Body body)
      throws InterruptedException {
    String callId = callId(body);
    return run(caller, id, integration -> new Monitoring(monitors.start(integration, callId)));
  }

  private static String callId(Body body) {
    return ElevenLabsApi.requireCallId(
        JsonBody.read(body, "conversationId").text("conversationId"));
  }

  private <T> T run(Caller caller, String id, Work<T> work) throws InterruptedException {
    Integration integration = integrations.require(caller.workspace(), id);
    if (integration.type() != Provider.ELEVENLABS || integration.credentials().apiKey() == null) {
      throw new Refusal(
          Refusal.Reason.CONFLICT, "This takes an elevenlabs integration that has an apiKey");
    }
    try {
      return work.with(integration);
    } catch (ProviderFailure e) {
      integrations.noteFailure(integration, e.detail());
      throw new Refusal(Refusal.Reason.PROVIDER, e.detail());
    }
  }
}
