package dev.turnbook.application.audit;

import dev.turnbook.application.access.keys.KeyAuthenticator;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.util.Optional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
record ProofController(
    StoredRecords records,
    StoredCheckpoints stored,
    ReadModelCheck shown,
    CheckpointSigner notary,
    SigningKey key,
    KeyAuthenticator keys,
    Clock clock) {

  @GetMapping("/audit/verify")
  @Needs(Scope.ADMIN)
  Verdict verify(Caller caller, HttpServletRequest request) {
    boolean operator =
        Optional.ofNullable(KeyAuthenticator.bearer(request.getHeader("Authorization")))
            .flatMap(keys::find)
            .filter(grant -> grant.allows(Scope.OPERATOR))
            .isPresent();
    Verification verification = new Verification(records, stored, true, shown);
    return operator
        ? verification.ofEverything(key.publicKey(), null)
        : verification.ofWorkspace(caller.workspace());
  }

  @PostMapping("/audit/checkpoints")
  @Needs(Scope.OPERATOR)
  Checkpoint checkpoint() {
    try {
      return notary.signNow();
    } catch (Finding.Broken broken) {
      throw CheckpointSigner.refusal(broken.finding());
    }
  }

  @GetMapping("/conversations/{id}/evidence")
  @Needs(Scope.READ)
  void evidence(Caller caller, @PathVariable String id, HttpServletResponse response)
      throws IOException {
    if (!id.matches("[0-9a-f]{32}") || !records.belongsTo(caller.workspace(), id)) {
      throw Refusal.notFound("No conversation has the id " + Refusal.quote(id));
    }
    // Checked first, since a stream that has begun can no longer be refused.
    ConversationCheck.Result checked;
    try {
      checked = ConversationCheck.run(records, id, true);
    } catch (Finding.Broken broken) {
      throw CheckpointSigner.refusal(broken.finding());
    }
    if (checked.waiting()) {
      throw Refusal.unavailable(
          "Some of the conversation's content is being deleted; try again shortly");
    }
    response.setContentType("application/x-ndjson");
    response.setHeader("Content-Disposition", "attachment; filename=\"" + id + ".evidence.jsonl\"");
    try {
      new BundleWriter(records, key, response.getOutputStream())
          .write(id, checked.erasedAt(), clock.instant());
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }
}
