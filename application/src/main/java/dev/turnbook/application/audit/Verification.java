package dev.turnbook.application.audit;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One check of the stores, which ends at the first thing that is broken in the log. A fault of the
 * read model is told only once the log has held.
 */
final class Verification {
  private final StoredRecords records;
  private final StoredCheckpoints stored;
  private final boolean withPayloads;
  private final @Nullable ReadModelCheck shown;
  private long events;
  private long conversations;
  private long payloads;
  private long checkpoints;
  private long waiting;
  private long behind;
  private @Nullable Finding wronglyShown;

  /** How many events the last checkpoint that held covers. */
  private long proven;

  private @Nullable Checkpoint next;

  Verification(
      StoredRecords records,
      StoredCheckpoints stored,
      boolean withPayloads,
      @Nullable ReadModelCheck shown) {
    this.records = records;
    this.stored = stored;
    this.withPayloads = withPayloads;
    this.shown = shown;
  }

  Verdict ofConversation(String id) {
    return verdict(() -> checkConversation(id));
  }

  /** Checkpoints cover all workspaces at once, so they play no part here. */
  Verdict ofWorkspace(String workspace) {
    return verdict(() -> checkConversations(id -> records.belongsTo(workspace, id)));
  }

  /** With no {@code trustedKey}, the stored checkpoints need only have the same key. */
  Verdict ofEverything(@Nullable String trustedKey, @Nullable Checkpoint saved) {
    return verdict(
        () -> {
          // In this order, since each of them only grows and stays within the next.
          Checkpoint latest = stored.latest().orElse(null);
          long head = records.head();
          checkConversations(id -> true);
          checkLog(head, latest, trustedKey, saved);
        });
  }

  private Verdict verdict(Runnable check) {
    Finding finding;
    try {
      check.run();
      finding = wronglyShown;
    } catch (Finding.Broken broken) {
      finding = broken.finding();
    }
    return new Verdict(
        finding == null, events, conversations, payloads, checkpoints, waiting, behind, finding);
  }

  private void checkConversation(String id) {
    ConversationCheck.Result result = ConversationCheck.run(records, id, withPayloads);
    conversations++;
    events += result.events();
    payloads += result.payloads();
    waiting += result.waiting() ? 1 : 0;
    try {
      behind += shown == null || shown.run(id) ? 0 : 1;
    } catch (Finding.Broken broken) {
      if (wronglyShown == null
          || (wronglyShown.mayBeHarmless() && !broken.finding().mayBeHarmless())) {
        wronglyShown = broken.finding();
      }
    }
  }

  private void checkConversations(Predicate<String> wanted) {
    forEachId(
        records::chats,
        id -> {
          if (wanted.test(id)) {
            checkConversation(id);
          }
        });
    forEachId(
        records::witnessedChats,
        id -> {
          if (!records.hasChat(id) && wanted.test(id)) {
            throw Finding.inConversation(
                Finding.Problem.CONVERSATION_REMOVED,
                id,
                "The read model has seen it, and the database does not list it.");
          }
        });
  }

  private void checkLog(
      long head,
      @Nullable Checkpoint latest,
      @Nullable String trustedKey,
      @Nullable Checkpoint saved) {
    LogDigest log = new LogDigest();
    next = stored.after(0).orElse(null);
    String key = trustedKey != null ? trustedKey : latest != null ? latest.publicKey() : null;
    records.readLog(
        0,
        head,
        (event, position) -> {
          if (event.version() == 1 && !records.hasChat(event.conversation())) {
            throw Finding.inConversation(
                Finding.Problem.STRAY_EVENTS,
                event.conversation(),
                "The log has its events, and the database does not list it.");
          }
          log.add(event, position);
          if (saved != null && saved.events() == log.events()) {
            compare(saved, log, "saved");
          }
          if (next != null && next.events() == log.events()) {
            StoredCheckpoints.requireKey(next, requireNonNullElse(key, next.publicKey()));
            compare(next, log, "stored");
            next = stored.after(log.events()).orElse(null);
          }
        });
    requireReached(saved, log, "saved");
    requireReached(latest, log, "stored");
    if (log.events() > events) {
      throw Finding.inLog(
          Finding.Problem.STRAY_EVENTS,
          "The log has %d events, and the conversations' chains only %d."
              .formatted(log.events(), events));
    }
  }

  private void compare(Checkpoint checkpoint, LogDigest log, String kind) {
    if (!checkpoint.digest().equals(log.digest())) {
      throw Finding.inLog(
          Finding.Problem.LOG_REWRITTEN,
          "Among events %d to %d, the log differs from the %s checkpoint of %s."
              .formatted(
                  Math.min(proven + 1, log.events()), log.events(), kind, checkpoint.madeAt()));
    }
    checkpoints++;
    proven = log.events();
  }

  private static void requireReached(@Nullable Checkpoint checkpoint, LogDigest log, String kind) {
    if (checkpoint != null && checkpoint.events() > log.events()) {
      throw Finding.inLog(
          Finding.Problem.LOG_REWRITTEN,
          "The log has %d events, and the %s checkpoint of %s covers %d."
              .formatted(log.events(), kind, checkpoint.madeAt(), checkpoint.events()));
    }
  }

  private static void forEachId(Function<String, List<String>> pageAfter, Consumer<String> action) {
    for (List<String> page = pageAfter.apply("");
        !page.isEmpty();
        page = pageAfter.apply(page.get(page.size() - 1))) {
      page.forEach(action);
    }
  }
}
