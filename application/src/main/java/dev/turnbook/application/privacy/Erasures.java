package dev.turnbook.application.privacy;

import dev.turnbook.application.alerts.ErasedFilters;
import dev.turnbook.application.freshness.Freshness;
import dev.turnbook.command.privacy.erasure.Eraser;
import dev.turnbook.command.privacy.erasure.ErasureRequest;
import dev.turnbook.command.privacy.erasure.Matches;
import dev.turnbook.command.privacy.erasure.ReceiptStore;
import dev.turnbook.command.privacy.erasure.SubjectContent;
import dev.turnbook.command.privacy.erasure.SubjectEraser;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.reader.label.Label;
import dev.turnbook.shared.identity.Caller;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Carries out requests for erasure, and lifts their blocks. */
@Component
public record Erasures(
    SubjectEraser subjects,
    Eraser eraser,
    SubjectContent content,
    ReceiptStore receipts,
    ErasedFilters alertFilters,
    Freshness freshness,
    ReadModel readModel,
    Clock clock) {

  /** Returns the id of the receipt, which is {@code newId} unless the request is a repeat. */
  public String erase(Caller caller, Findings findings, ErasureReference reference, String newId) {
    check(findings, reference);
    ErasureRequest request =
        repeated(findings.matches(), reference)
            .orElseGet(
                () ->
                    new ErasureRequest(
                        newId,
                        caller.workspace(),
                        clock.instant().truncatedTo(ChronoUnit.MILLIS),
                        caller.actor().name(),
                        caller.actor().keyId(),
                        findings.selector().kind().field(),
                        reference.text()));
    findings.alertRules().forEach(naming -> alertFilters.delete(caller.actor(), naming.rule()));
    findings.judges().forEach(judge -> alertFilters.delete(caller.actor(), judge));
    subjects.erase(caller, request, findings.matches());
    return request.id();
  }

  /** Refuses a reference that holds the selector's value or a found chat's id or user id. */
  void check(Findings findings, ErasureReference reference) {
    if (reference.text() == null) {
      return;
    }
    if (findings.selector().kind() != Selector.Kind.CONVERSATION) {
      reference.requireWithout(findings.selector().value());
    }
    for (String conversation : findings.matches().conversations()) {
      content.chatId(conversation).ifPresent(reference::requireWithout);
      readModel
          .read(rows -> rows.headerIn(findings.matches().workspace(), conversation))
          .map(header -> header.labels().get(Label.USER_ID))
          .ifPresent(reference::requireWithout);
    }
  }

  public void lift(Caller caller, List<String> conversations) throws InterruptedException {
    // Spans that were sent before must be dropped while the chat is still erased.
    freshness.awaitMerged(PersonFinder.MERGE_WAIT);
    conversations.forEach(id -> eraser.lift(caller, id));
  }

  /**
   * The earlier request with this reference whose erasures, all in force, are just these matches.
   */
  private Optional<ErasureRequest> repeated(Matches matches, ErasureReference reference) {
    if (matches.conversations().isEmpty() || !matches.strayTraces().isEmpty()) {
      return Optional.empty();
    }
    Set<String> matched = Set.copyOf(matches.conversations());
    return receipts.blocking(matches.workspace(), matches.conversations().get(0)).stream()
        .filter(earlier -> earlier.conversations() == matched.size())
        .map(ReceiptStore.Summary::request)
        .filter(earlier -> Objects.equals(earlier.reference(), reference.text()))
        .filter(
            earlier ->
                receipts.erasures(earlier).stream()
                    .allMatch(
                        erasure -> erasure.liftedAt() == null && matched.contains(erasure.id())))
        .findFirst();
  }
}
