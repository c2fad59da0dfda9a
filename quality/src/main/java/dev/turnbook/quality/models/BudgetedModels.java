package dev.turnbook.quality.models;

import org.springframework.stereotype.Component;

/** Calls a model on tokens that were reserved, and settles them by what the call took. */
@Component
public record BudgetedModels(Models models, TokenBudgets budgets) {
  public ModelReply ask(
      String workspace, String integration, ModelRequest request, TokenBudgets.Reservation reserved)
      throws ModelFailure, InterruptedException {
    try {
      ModelReply reply = models.ask(workspace, integration, request);
      budgets.settle(reserved, request.charge(reply).total());
      return reply;
    } catch (ModelFailure failure) {
      budgets.settle(reserved, request.charge(failure).total());
      throw failure;
    }
  }
}
