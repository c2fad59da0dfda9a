package dev.turnbook.quality.runs;

import dev.turnbook.command.storage.locks.LogWriteQueue;
import dev.turnbook.quality.suites.Suite;
import dev.turnbook.quality.suites.SuiteDeleting;
import dev.turnbook.quality.suites.SuiteStore;
import dev.turnbook.quality.suites.TestCase;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import java.util.List;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Begins, stops and deletes runs. */
@Component
public record Runs(SuiteStore suites, RunStore store, LogWriteQueue writeQueue) {
  private static final int MAX_TESTS = 5000;

  public Run begin(Caller caller, String suiteId, RunRequest request) {
    return writeQueue.write(
        () -> {
          Suite suite = suites.require(caller.workspace(), suiteId);
          List<TestCase> cases =
              request.caseIds() == null
                  ? suites.cases(suite)
                  : suites.requireCases(suite, request.caseIds());
          if (cases.isEmpty()) {
            throw Refusal.invalid(
                "The suite %s has no case to run".formatted(Refusal.quote(suite.name())));
          }
          if (cases.size() * request.trials() > MAX_TESTS) {
            throw Refusal.invalid(
                "A run has at most %d tests, and %d cases with %d trials are more"
                    .formatted(MAX_TESTS, cases.size(), request.trials()));
          }
          return store.require(
              caller.workspace(), store.insert(suite, caller.actor(), request, cases));
        });
  }

  public Run stop(String workspace, String id) {
    store.stop(store.require(workspace, id).id());
    return store.require(workspace, id);
  }

  /** Its tests' traces stay. */
  public Run delete(String workspace, String id) {
    return writeQueue.write(
        () -> {
          Run run = store.require(workspace, id);
          store.remove(id);
          return run;
        });
  }

  /** A run to a transaction, since ingest waits for each. */
  @EventListener
  void on(SuiteDeleting event) {
    for (String id : store.idsUpTo(event.suite(), Integer.MAX_VALUE)) {
      writeQueue.write(
          () -> {
            store.remove(id);
            return id;
          });
    }
  }
}
