package dev.turnbook.quality.suites;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Sets;
import dev.turnbook.command.http.body.JsonBody;
import dev.turnbook.command.privacy.erasure.ErasureStore;
import dev.turnbook.command.storage.locks.LogWriteQueue;
import dev.turnbook.quality.judges.JudgeStore;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.Refusal;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/**
 * Changes suites and cases. Each change holds the lock on the event log, as an erasure does, so no
 * case outlives the conversation that it replays.
 */
@Component
public record Suites(
    SuiteStore store,
    RecordedMessages recorded,
    JudgeStore judges,
    ErasureStore erasures,
    LogWriteQueue writeQueue,
    ApplicationEventPublisher events,
    Clock clock) {
  static final int MAX_CASES = 1000;

  private static final int MAX_PER_WORKSPACE = 200;
  private static final int MAX_BYTES = 8 << 20;

  public static String readName(byte[] json) {
    return Names.read(JsonBody.parse(json, "name"), "name");
  }

  public Suite create(String workspace, String name) {
    return writeQueue.write(() -> insert(workspace, name));
  }

  public Suite rename(Suite suite, String name) {
    return writeQueue.write(
        () -> {
          requireFree(suite.workspace(), name, suite.id());
          store.rename(suite, name);
          return current(suite);
        });
  }

  /** Its runs go with it. */
  public Suite delete(Suite suite) {
    events.publishEvent(new SuiteDeleting(suite));
    return writeQueue.write(
        () -> {
          events.publishEvent(new SuiteDeleted(suite));
          store.remove(suite);
          return suite;
        });
  }

  public TestCase addCase(Suite suite, CaseRequest request) {
    CaseDefinition definition = resolve(suite.workspace(), request.definition());
    return writeQueue.write(
        () -> {
          Set<String> taken = store.caseNames(current(suite));
          String name = request.name() != null ? request.name() : Names.madeFor(definition, taken);
          TestCase added = new TestCase(UUID.randomUUID().toString(), name, definition);
          requireFree(name, taken);
          save(suite, List.of(added));
          store.noteAdded(suite);
          return added;
        });
  }

  /** A request without a name keeps the case's. */
  public TestCase replaceCase(Suite suite, String id, CaseRequest request) {
    CaseDefinition definition = resolve(suite.workspace(), request.definition());
    return writeQueue.write(
        () -> {
          TestCase before = store.requireCase(suite, id);
          TestCase after =
              new TestCase(id, requireNonNullElse(request.name(), before.name()), definition);
          requireFree(after.name(), Sets.difference(store.caseNames(suite), Set.of(before.name())));
          save(suite, List.of(after));
          return after;
        });
  }

  /** Its results stay in their runs. */
  public TestCase deleteCase(Suite suite, String id) {
    return writeQueue.write(
        () -> {
          TestCase deleted = store.requireCase(suite, id);
          store.remove(deleted);
          return deleted;
        });
  }

  /** Pins the conversation, and names each judge by its name, which means the same in a file. */
  CaseDefinition resolve(String workspace, CaseDefinition asked) {
    CaseDefinition pinned = asked.conversationId() == null ? asked : recorded.pin(workspace, asked);
    List<Assertion> assertions = new ArrayList<>();
    for (Assertion assertion : pinned.assertions()) {
      if (assertion.turn() != null && assertion.turn() > pinned.mostMessages()) {
        throw Refusal.invalid(
            "turn must be at most %d, as the case has no more".formatted(pinned.mostMessages()));
      }
      assertions.add(
          assertion.kind() == Assertion.Kind.JUDGE ? byName(workspace, assertion) : assertion);
    }
    return pinned.asserting(assertions);
  }

  /** Call it inside a write transaction. */
  Suite insert(String workspace, String name) {
    if (store.of(workspace).size() >= MAX_PER_WORKSPACE) {
      throw conflict("A workspace has at most %d suites".formatted(MAX_PER_WORKSPACE));
    }
    Suite suite = new Suite(UUID.randomUUID().toString(), workspace, name, 0, clock.instant());
    requireFree(workspace, name, suite.id());
    store.insert(suite);
    return current(suite);
  }

  /** Call it inside a write transaction, which a refusal rolls back. */
  void save(Suite suite, List<TestCase> cases) {
    for (TestCase each : cases) {
      requireNotErased(suite.workspace(), each.definition());
      store.save(suite, each);
    }
    // A suite must fit one request when it is loaded from its file.
    if (current(suite).cases() > MAX_CASES || store.bytes(suite) > MAX_BYTES) {
      throw conflict(
          "A suite has at most %d cases, of %d MiB in all".formatted(MAX_CASES, MAX_BYTES >> 20));
    }
  }

  /** A version from before an erasure is refused even after that was lifted. */
  void requireNotErased(String workspace, CaseDefinition definition) {
    Long version = definition.version();
    if (Optional.ofNullable(definition.conversationId())
        .flatMap(erasures::latest)
        .filter(erasure -> erasure.workspace().equals(workspace))
        .filter(
            erasure ->
                erasure.liftedAt() == null || (version != null && erasure.version() >= version))
        .isPresent()) {
      throw new Refusal(Refusal.Reason.ERASED, "The conversation was erased");
    }
  }

  private Assertion byName(String workspace, Assertion asked) {
    return judges.of(workspace).stream()
        .filter(judge -> judge.id().equals(asked.value()) || judge.name().equals(asked.value()))
        .findFirst()
        .map(judge -> new Assertion(asked.kind(), judge.name(), asked.atLeast(), null))
        .orElseThrow(
            () -> RawParameters.refusal("judge", "the id or the name of a judge", asked.value()));
  }

  private Suite current(Suite suite) {
    return store.require(suite.workspace(), suite.id());
  }

  private void requireFree(String workspace, String name, String ownId) {
    if (store.named(workspace, name).filter(other -> !other.id().equals(ownId)).isPresent()) {
      throw conflict("name is taken by another suite");
    }
  }

  private static void requireFree(String caseName, Set<String> taken) {
    if (taken.contains(caseName)) {
      throw conflict("name is taken by another case of this suite");
    }
  }

  private static Refusal conflict(String detail) {
    return new Refusal(Refusal.Reason.CONFLICT, detail);
  }
}
