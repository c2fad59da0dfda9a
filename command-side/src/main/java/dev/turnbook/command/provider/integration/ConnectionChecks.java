package dev.turnbook.command.provider.integration;

import java.util.Optional;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;

/** Tests integrations, and notes the outcome on them. */
@Component
public record ConnectionChecks(
    ObjectProvider<ConnectionCheck> checks, Integrations integrations, DeliveryCounter counter) {

  /** The outcome of a test. */
  public record Result(boolean ok, String detail) {}

  /** A webhook's secret cannot be tried from here, so the latest delivery speaks for it. */
  public Result test(String workspace, String id) throws InterruptedException {
    counter.save();
    Integration integration = integrations.require(workspace, id);
    Optional<ConnectionCheck> check =
        checks.stream().filter(each -> each.appliesTo(integration)).findFirst();
    if (check.isEmpty()) {
      return ofDeliveries(integration);
    }
    Result called = call(check.get(), integration);
    return integration.deliveries().lastWasRefused()
        ? new Result(false, ofDeliveries(integration).detail() + ' ' + called.detail())
        : called;
  }

  private Result call(ConnectionCheck check, Integration integration) throws InterruptedException {
    try {
      String found = check.check(integration);
      integrations.noteSuccess(integration);
      return new Result(true, found);
    } catch (ProviderFailure e) {
      integrations.noteFailure(integration, e.detail());
      return new Result(false, e.detail());
    }
  }

  private static Result ofDeliveries(Integration integration) {
    WebhookDeliveries deliveries = integration.deliveries();
    if (deliveries.lastWasRefused()) {
      return new Result(false, "The latest webhook was refused.");
    }
    if (integration.lastError() != null) {
      return new Result(false, integration.lastError());
    }
    return deliveries.lastAcceptedAt() == null
        ? new Result(false, "No webhook has arrived yet, so the secret is untried. Make a call.")
        : new Result(true, "The latest webhook was accepted.");
  }
}
