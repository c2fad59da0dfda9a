package dev.turnbook.query.signals;

import com.google.common.primitives.Bytes;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The ids and codes of an exchange.
 *
 * @param known the {@link Codes.Code#key keys} of those that later exchanges may use, in order, in
 *     cut to 2 bytes each. A collision can only hide a signal.
 * @param unsourced those that the agent used before anything in the exchange gave them
 */
public record CodeUse(byte[] known, List<Unsourced> unsourced, Sight sight) {
  public static final CodeUse NONE = new CodeUse(new byte[0], List.of(), Sight.WORDS);
  static final int MAX_UNSOURCED = 10;
  private static final int KEY_BYTES = 2;

  /** How much the record shows of what the agent was given. */
  public enum Sight {
    /** Something is missing, such as a tool's result or what an image shows. */
    GAPS,
    /** Only what was said. The agent may have used tools that no one recorded. */
    WORDS,
    /** The tools' results too. */
    STEPS,
    /** All that the model read, so what came earlier in the chat as well. */
    PROMPT
  }

  /**
   * A code with no source.
   *
   * @param call the index of the tool call whose arguments have it; {@link #IN_WORDS} for none
   */
  public record Unsourced(Codes.Code code, int call) {
    public static final int IN_WORDS = -1;
  }

  static byte[] pack(Collection<Integer> keys) {
    ByteBuffer packed = ByteBuffer.allocate(KEY_BYTES * keys.size());
    for (int key : new TreeSet<>(keys)) {
      packed.putChar((char) key);
    }
    return packed.array();
  }

  /** Compares the bytes, which a record would not. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CodeUse use
        && Arrays.equals(known, use.known)
        && unsourced.equals(use.unsourced)
        && sight == use.sight;
  }

  @Override
  public int hashCode() {
    return Objects.hash(Arrays.hashCode(known), unsourced, sight);
  }

  public boolean knows(Codes.Code code) {
    ByteBuffer keys = ByteBuffer.wrap(known);
    while (keys.hasRemaining()) {
      if (keys.getChar() == (char) code.key()) {
        return true;
      }
    }
    return false;
  }

  /** This, less what another record of the same exchange shows a source for. */
  CodeUse checkedAgainst(CodeUse other) {
    Predicate<Unsourced> hasSourceThere =
        used ->
            other.sight != Sight.GAPS
                && other.knows(used.code)
                && other.unsourced.stream().noneMatch(its -> its.code.key() == used.code.key());
    return new CodeUse(
        Bytes.concat(known, other.known),
        unsourced.stream().filter(hasSourceThere.negate()).toList(),
        sight);
  }
}
