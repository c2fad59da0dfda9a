package dev.turnbook.query.readmodel;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The generation that reads are served from. */
@Component
public class LiveReadModel implements ReadModel {
  private final AtomicLong switches = new AtomicLong();
  private volatile @Nullable ReadModel generation;

  public synchronized void serve(ReadModel next) {
    if (!next.equals(generation)) {
      generation = next;
      switches.incrementAndGet();
    }
  }

  /** How often the generation has changed. A new one may be a little behind. */
  public long switches() {
    return switches.get();
  }

  public ReadModel generation() {
    return requireNonNull(generation);
  }

  @Override
  public <T> T read(Function<Rows, T> reading) {
    return generation().read(reading);
  }

  @Override
  public void update(Consumer<RowEditor> changes) {
    generation().update(changes);
  }
}
