package dev.turnbook.query.model;

import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The generation that reads are served from. */
@Component
public class LiveReadModel implements ReadModel {
  private volatile @Nullable ReadModel generation;

  public void serve(ReadModel next) {
    generation = next;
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
