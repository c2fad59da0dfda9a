package dev.turnbook.application.access.log;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.turnbook.application.access.keys.KeyAuthenticator;
import dev.turnbook.application.jobs.BackgroundLoop;
import dev.turnbook.shared.failure.Failures;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Actor;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Disclosure;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Puts each entry in the {@link AccessJournal} at once, and in the database in batches. */
@Component
public class AccessLog implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(AccessLog.class);
  private static final long MAX_WAITING_BYTES = 32 << 20;
  private static final int BATCH = 500;

  private final Queue<AccessEntry> waiting = new ConcurrentLinkedQueue<>();
  private final AtomicLong waitingBytes = new AtomicLong();
  private final Map<Disclosure, AccessEntry> underWay = new HashMap<>();
  private final Cache<KeyAuthenticator.Refused, Boolean> refusedLately =
      Caffeine.newBuilder().expireAfterWrite(Duration.ofMinutes(1)).executor(Runnable::run).build();
  private final AccessJournal journal;
  private final AccessTable table;
  private final ValueHashes hashes;
  private final Clock clock;

  /** A read that was answered. */
  public record Read(
      Caller caller,
      String action,
      String route,
      int status,
      @Nullable String traceId,
      Disclosure disclosure) {}

  AccessLog(AccessTable table, AccessJournal journal, ValueHashes hashes, Clock clock)
      throws IOException {
    this.table = table;
    this.journal = journal;
    this.hashes = hashes;
    this.clock = clock;
    journal.leftOver().forEach(this::enqueue);
  }

  /** Called before a read: one that could not be logged is not served. */
  public void requireRoom() {
    if (waitingBytes.get() >= MAX_WAITING_BYTES) {
      throw Refusal.unavailable("The access log cannot be written fast enough; try again shortly");
    }
  }

  /** Call it before the answer is sent. */
  public void add(Read read) {
    AccessEntry entry = entry(read);
    synchronized (journal) {
      underWay.remove(read.disclosure);
      journal.append(entry);
      enqueue(entry);
    }
  }

  /**
   * For a streamed answer: after a crash, this stands for the entry that {@link #add} would make.
   */
  public void begin(Read read) {
    AccessEntry entry = entry(read);
    synchronized (journal) {
      underWay.put(read.disclosure, entry);
      journal.append(entry);
    }
  }

  /** Anyone can be refused, so like refusals make one entry a minute. */
  @EventListener
  void on(KeyAuthenticator.Refused refused) {
    if (waitingBytes.get() < MAX_WAITING_BYTES
        && refusedLately.asMap().putIfAbsent(refused, true) == null) {
      add(
          new Read(
              refused.caller(),
              "refused",
              refused.route(),
              refused.status(),
              null,
              new Disclosure()));
    }
  }

  private AccessEntry entry(Read read) {
    String workspace = read.caller.workspace();
    Actor actor = read.caller.actor();
    Map<String, List<String>> filters = new TreeMap<>();
    read.disclosure
        .filters()
        .forEach((name, value) -> filters.put(name, hashes.ofFilter(workspace, name, value)));
    return new AccessEntry(
        workspace,
        clock.instant(),
        actor.name(),
        actor.keyId(),
        read.action,
        read.route,
        read.status,
        read.disclosure.conversations(),
        read.traceId,
        read.disclosure.tests().stream().map(id -> hashes.of(workspace, id)).toList(),
        filters);
  }

  private void enqueue(AccessEntry entry) {
    waitingBytes.addAndGet(entry.bytes());
    waiting.add(entry);
  }

  @Bean
  BackgroundLoop accessLogging() {
    return BackgroundLoop.everySecond("access-log", this::flush);
  }

  /** Writes what waits now. An entry leaves the queue only once it is committed. */
  synchronized void flush() {
    synchronized (journal) {
      if (journal.seal()) {
        underWay.values().forEach(journal::append);
      }
    }
    for (int left = waiting.size(); left > 0; left -= BATCH) {
      List<AccessEntry> batch = waiting.stream().limit(Math.min(left, BATCH)).toList();
      table.insert(batch);
      batch.forEach(written -> waitingBytes.addAndGet(-waiting.remove().bytes()));
    }
    journal.dropSealed();
  }

  @Override
  public void close() {
    try {
      flush();
      flush(); // The journal may have had two parts.
    } catch (RuntimeException e) {
      log.warn(
          "{} entries of the access log wait for the next start: {}",
          waiting.size(),
          Failures.describe(e));
    }
  }
}
