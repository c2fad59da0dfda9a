package dev.turnbook.application.rebuild;

import dev.turnbook.application.settings.Settings;
import dev.turnbook.command.conversation.ConversationCommand;
import dev.turnbook.command.conversation.ConversationGateway;
import dev.turnbook.command.ingest.merge.HeldSpans;
import dev.turnbook.command.ingest.merge.TraceKey;
import dev.turnbook.command.ingest.merge.TraceMerger;
import dev.turnbook.command.storage.locks.LogWriteQueue;
import dev.turnbook.command.storage.payload.PayloadStore;
import dev.turnbook.query.projection.GenerationDifference;
import dev.turnbook.shared.failure.Failures;
import dev.turnbook.shared.identity.Actor;
import dev.turnbook.shared.identity.Caller;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * After a switch, or a projection by another reader, lets the write side read changed chats and
 * held spans again, and moves their versions.
 */
@Component
record RereadAnnouncer(
    GenerationRegistry registry,
    LogWriteQueue queue,
    ConversationGateway conversations,
    PayloadStore payloads,
    TraceMerger traces,
    HeldSpans held,
    Clock clock,
    Settings settings) {
  private static final Logger log = LoggerFactory.getLogger(RereadAnnouncer.class);
  private static final int BATCH = 50;
  private static final Actor OPERATOR = new Actor("admin", "admin");

  /** What is owed for one chat, or some held traces. A step that fails holds up no other. */
  private record Task(String subject, List<Runnable> steps) {}

  /** Does one batch, and says whether there was one. */
  boolean announceNext() {
    if (!registry.isAnnouncing()
        || clock.instant().isBefore(registry.switchedAt().plus(otherNodesNeed()))) {
      return false;
    }
    // The batch shares one transaction. If that fails, each step gets one of its own.
    if (attempt(() -> nextTasks().forEach(task -> task.steps.forEach(Runnable::run))).isPresent()) {
      for (Task task : nextTasks()) {
        for (Runnable step : task.steps) {
          attempt(step)
              .ifPresent(
                  cause ->
                      log.error(
                          "{} could not be read again. Run verify. Cause: {}",
                          task.subject,
                          cause));
        }
      }
    }
    return true;
  }

  /** Until they have switched too, they would serve a new version with the old content. */
  private Duration otherNodesNeed() {
    return settings.engines().databaseUrl() == null ? Duration.ZERO : Duration.ofSeconds(3);
  }

  private Optional<String> attempt(Runnable write) {
    return Failures.attempt(
        () ->
            queue.writeAlone(
                () -> {
                  write.run();
                  return write;
                }));
  }

  private List<Task> nextTasks() {
    List<GenerationRegistry.Change> changes = registry.unannounced(BATCH);
    if (!changes.isEmpty()) {
      return changes.stream().map(this::announcing).toList();
    }
    NavigableMap<Long, TraceKey> waiting = held.after(registry.heldThrough(), BATCH);
    List<Runnable> steps = new ArrayList<>();
    for (TraceKey trace : new LinkedHashSet<>(waiting.values())) {
      steps.add(() -> traces.reconsider(new Caller(trace.workspace(), OPERATOR), trace.traceId()));
    }
    steps.add(
        () ->
            registry.saveHeldThrough(
                waiting.isEmpty() ? GenerationRegistry.HELD_DONE : waiting.lastKey()));
    return List.of(new Task("A held trace", steps));
  }

  private Task announcing(GenerationRegistry.Change change) {
    Caller caller = new Caller(change.workspace(), OPERATOR);
    return new Task(
        "Conversation " + change.id(),
        List.of(
            () ->
                conversations.send(
                    caller, change.id(), ConversationCommand.RereadConversation::new),
            () -> {
              if (change.differences().contains(GenerationDifference.WORDS)) {
                payloads
                    .traceIds(change.id())
                    .forEach(traceId -> traces.reconsider(caller, traceId));
              }
            },
            () -> registry.announced(change)));
  }
}
