package dev.turnbook.query.signals;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An exchange and as much of its chat as rules may see. The bounds let a new turn be analysed
 * without the rest of a long chat.
 *
 * @param chat the exchange at an index, or null beyond the chat's ends
 */
public record Surroundings(IntFunction<@Nullable Exchange> chat, int index) {
  /** How far a rule looks around a failure. A look further back costs a larger read. */
  public static final int NEAR = 3;

  /** The furthest that a rule can look back. */
  public static final int FAR = 50;

  public static Surroundings in(List<Exchange> chat, int index) {
    return new Surroundings(at -> at >= 0 && at < chat.size() ? chat.get(at) : null, index);
  }

  public Exchange current() {
    return requireNonNull(chat.apply(index));
  }

  /** The nearest first. Each is read only when the stream reaches it. */
  public Stream<Exchange> earlier(int count) {
    checkArgument(count <= FAR);
    return neighbours(count, -1);
  }

  public Optional<Exchange> previous() {
    return Optional.ofNullable(chat.apply(index - 1));
  }

  /** As many of the next exchanges as the current one {@linkplain Exchange#awaitedLater awaits}. */
  public Stream<Exchange> later() {
    return neighbours(current().awaitedLater(), 1);
  }

  /** Whether {@link #FAR} exchanges reach back to the chat's start. */
  public boolean seesStart() {
    return chat.apply(index - FAR - 1) == null;
  }

  private Stream<Exchange> neighbours(int count, int direction) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(distance -> chat.apply(index + direction * distance))
        .takeWhile(Objects::nonNull);
  }
}
