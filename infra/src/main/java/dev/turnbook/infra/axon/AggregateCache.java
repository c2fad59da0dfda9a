package dev.turnbook.infra.axon;

import com.github.benmanes.caffeine.cache.Caffeine;
import dev.turnbook.command.storage.locks.AfterCommit;
import java.util.Map;
import org.axonframework.common.Registration;
import org.axonframework.common.caching.Cache;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Recently used aggregates. Axon caches one as its command ends, before the shared transaction
 * does, so a rollback must take it out again.
 */
final class AggregateCache implements Cache {
  private static final int MAX_AGGREGATES = 20_000;

  private final Map<Object, Object> entries =
      Caffeine.newBuilder().maximumSize(MAX_AGGREGATES).executor(Runnable::run).build().asMap();

  @Override
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Axon's signature.
  public <K, V> @Nullable V get(K id) {
    return (V) entries.get(id);
  }

  @Override
  public void put(Object id, Object aggregate) {
    evictOnRollback(id);
    entries.put(id, aggregate);
  }

  @Override
  public boolean putIfAbsent(Object id, Object aggregate) {
    evictOnRollback(id);
    return entries.putIfAbsent(id, aggregate) == null;
  }

  @Override
  public boolean remove(Object id) {
    return entries.remove(id) != null;
  }

  @Override
  public boolean containsKey(Object id) {
    return entries.containsKey(id);
  }

  @Override
  public Registration registerCacheEntryListener(EntryListener listener) {
    throw new UnsupportedOperationException("Repositories register no listeners");
  }

  /** Without a transaction, Axon Server sent the command, and its events commit with it. */
  private void evictOnRollback(Object id) {
    if (TransactionSynchronizationManager.isSynchronizationActive()) {
      AfterCommit.onRollback(() -> entries.remove(id));
    }
  }
}
