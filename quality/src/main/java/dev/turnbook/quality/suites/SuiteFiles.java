package dev.turnbook.quality.suites;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import dev.turnbook.application.access.keys.Grant;
import dev.turnbook.command.storage.locks.LogWriteQueue;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Scope;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Writes a suite as a file, and loads one. */
@Component
public record SuiteFiles(
    SuiteStore store, Suites suites, RecordedMessages recorded, LogWriteQueue writeQueue) {
  /**
   * What loading did.
   *
   * @param caseIds those of the file's cases, in its order
   * @param leftOut the file's cases whose conversation was erased or has expired
   */
  public record Loaded(
      Suite suite,
      List<String> caseIds,
      int added,
      int changed,
      int removed,
      List<LeftOut> leftOut) {}

  public record LeftOut(String name, String cause) {}

  /** {@code asScripts} copies conversations' words into the file, where no erasure reaches them. */
  public SuiteFile write(Suite suite, boolean asScripts) {
    List<SuiteFile.FiledCase> cases = new ArrayList<>();
    for (TestCase each : store.cases(suite)) {
      CaseDefinition definition = each.definition();
      String copiedFrom = asScripts ? definition.conversationId() : null;
      try {
        CaseDefinition filed =
            copiedFrom == null
                ? definition
                : CaseDefinition.ofScript(recorded.of(suite.workspace(), definition))
                    .asserting(definition.assertions());
        cases.add(new SuiteFile.FiledCase(each.name(), filed, copiedFrom));
      } catch (Refusal refusal) {
        throw about(each.name(), refusal);
      }
    }
    return new SuiteFile(suite.name(), cases);
  }

  /**
   * Adds the file's cases to the suite of its name, in place of those with their names. A refusal
   * changes nothing. {@code prune} also deletes the suite's other cases.
   */
  public Loaded load(Grant grant, SuiteFile file, boolean prune) {
    if (prune) {
      grant.require(Scope.REVIEW);
    }
    String workspace = grant.caller().workspace();
    Map<String, CaseDefinition> definitions = new LinkedHashMap<>();
    List<LeftOut> leftOut = new ArrayList<>();
    for (SuiteFile.FiledCase each : file.cases()) {
      try {
        suites.requireNotErased(workspace, each.definition());
        definitions.put(each.name(), suites.resolve(workspace, readable(grant, each.definition())));
      } catch (Refusal refusal) {
        if (refusal.reason() != Refusal.Reason.ERASED) {
          throw about(each.name(), refusal);
        }
        leftOut.add(new LeftOut(each.name(), refusal.detail()));
      }
    }
    return writeQueue.write(
        () ->
            save(
                store
                    .named(workspace, file.name())
                    .orElseGet(() -> suites.insert(workspace, file.name())),
                definitions,
                prune,
                leftOut));
  }

  private Loaded save(
      Suite suite, Map<String, CaseDefinition> definitions, boolean prune, List<LeftOut> leftOut) {
    Map<String, TestCase> others =
        new HashMap<>(Maps.uniqueIndex(store.cases(suite), TestCase::name));
    List<String> ids = new ArrayList<>();
    List<TestCase> differing = new ArrayList<>();
    int added = 0;
    for (Map.Entry<String, CaseDefinition> each : definitions.entrySet()) {
      TestCase before = others.remove(each.getKey());
      TestCase after =
          new TestCase(
              before == null ? UUID.randomUUID().toString() : before.id(),
              each.getKey(),
              each.getValue());
      ids.add(after.id());
      if (!after.equals(before)) {
        differing.add(after);
      }
      added += before == null ? 1 : 0;
    }
    leftOut.forEach(filed -> others.remove(filed.name()));
    if (prune) {
      others.values().forEach(store::remove);
    }
    suites.save(suite, differing);
    return new Loaded(
        store.require(suite.workspace(), suite.id()),
        ids,
        added,
        differing.size() - added,
        prune ? others.size() : 0,
        leftOut);
  }

  /**
   * A key that only runs tests learns nothing of a conversation beyond what a case has already.
   * What its file leaves out is as in that case.
   */
  private CaseDefinition readable(Grant grant, CaseDefinition wanted) {
    String id = wanted.conversationId();
    if (id == null || grant.allows(Scope.READ)) {
      return wanted;
    }
    boolean isOwn = !store.replaying(grant.caller().workspace(), id).isEmpty();
    return (isOwn ? store.casesOf(id) : List.<TestCase>of())
        .stream()
            .map(TestCase::definition)
            .filter(given -> wanted.version() == null || wanted.version().equals(given.version()))
            .filter(given -> requireNonNullElse(wanted.messages(), 1) <= given.mostMessages())
            .max(Comparator.comparingInt(CaseDefinition::mostMessages))
            .map(
                given ->
                    CaseDefinition.ofConversation(
                            id,
                            given.version(),
                            requireNonNullElse(wanted.messages(), given.mostMessages()))
                        .asserting(wanted.assertions()))
            .orElseThrow(
                () ->
                    new Refusal(
                        Refusal.Reason.FORBIDDEN,
                        "No case has these messages of the conversation yet, so loading it needs the scope read too"));
  }

  /** A conversation that is not found is a fault of the file, not of the route. */
  private static Refusal about(String caseName, Refusal refusal) {
    return new Refusal(
        refusal.reason() == Refusal.Reason.NOT_FOUND ? Refusal.Reason.INVALID : refusal.reason(),
        "In the case %s: %s".formatted(Refusal.quote(caseName), refusal.detail()));
  }
}
