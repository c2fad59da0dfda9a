package dev.turnbook.reader.shape;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import dev.turnbook.reader.otlp.HeapFootprint;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.work.Heap;
import io.opentelemetry.proto.common.v1.KeyValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * Caches the values that are parsed while one trace is read. A message that its model calls repeat
 * is parsed once, whether it comes in JSON text, in flattened keys or as an event. What is parsed
 * counts against a limit on memory.
 */
public final class ParsedValues {
  /** Shorter text holds no history worth looking for. */
  private static final int SHORTEST_SPLIT_BYTES = 1024;

  /** The bytes that even a repeated message takes, for its entries in lists. */
  private static final int PER_LISTED_MESSAGE = 24;

  /**
   * Messages of recent traces by checksum, since a chat's next turn repeats them in another trace.
   */
  private static final Map<Long, ParsedMessage> OF_RECENT_TRACES =
      Heap.recentlyUsed(Heap.fraction(32, 16), ParsedMessage::heapBytes);

  /** A message, with the JSON that it was parsed from. */
  record ParsedMessage(byte[] json, JsonNode message, long heapBytes) {
    boolean standsAt(byte[] text, int from) {
      return json.length <= text.length - from
          && Arrays.equals(json, 0, json.length, text, from, from + json.length);
    }
  }

  /** A message that a dialect put together, and the flags for what it could not read. */
  public record Assembled(JsonNode message, Set<String> flags) {}

  /** Reading this trace has reached its limit on memory. */
  public static final class TooLarge extends RuntimeException {
    private TooLarge() {
      super(null, null, false, false);
    }
  }

  /**
   * Compares attributes by identity, which is quick: the span parser reuses repeated attributes.
   */
  private record SameAttributes(String context, List<KeyValue> attributes) {
    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(@Nullable Object other) {
      return other instanceof SameAttributes that
          && context.equals(that.context)
          && attributes.size() == that.attributes.size()
          && IntStream.range(0, attributes.size())
              .allMatch(i -> attributes.get(i) == that.attributes.get(i));
    }

    @Override
    public int hashCode() {
      int hash = 0;
      for (KeyValue attribute : attributes) {
        hash = 31 * hash + System.identityHashCode(attribute);
      }
      return hash;
    }
  }

  private final Map<Long, ParsedMessage> byChecksum = new HashMap<>();
  private final IdentityHashMap<ParsedMessage, ParsedMessage> followers = new IdentityHashMap<>(2);
  private final Map<SameAttributes, Assembled> assembled = new HashMap<>();
  private final IdentityHashMap<ByteString, JsonText.Decoded> decoded = new IdentityHashMap<>(16);
  private final List<ParsedValues> withOwnLimits = new ArrayList<>(1);
  private long heapBytes;

  /** A new cache with a memory limit of its own. Its bytes still count in {@link #heapBytes}. */
  public ParsedValues withOwnLimit() {
    withOwnLimits.add(new ParsedValues());
    return withOwnLimits.get(withOwnLimits.size() - 1);
  }

  /** Roughly the memory that all parsed values take. */
  public long heapBytes() {
    return heapBytes + withOwnLimits.stream().mapToLong(ParsedValues::heapBytes).sum();
  }

  /** Decodes an attribute's text, as {@link JsonText#decode} does. */
  public JsonText.Decoded decode(ByteString utf8) {
    return decoded.computeIfAbsent(utf8, absent -> decode(utf8.toByteArray()));
  }

  private JsonText.Decoded decode(byte[] text) {
    if (text.length >= SHORTEST_SPLIT_BYTES && (text[0] == '[' || text[0] == '{')) {
      try {
        return new JsonText.Decoded(JsonSplitter.parse(text, new Messages()), false);
      } catch (JsonSplitter.Malformed | JacksonException | NumberFormatException e) {
        // Decoding it whole tells JSON that was cut from text that only resembles JSON.
      }
    }
    spend(HeapFootprint.ofJson(text));
    return JsonText.decode(new String(text, UTF_8));
  }

  /**
   * The message that these attributes make, read only the first time. {@code context} is anything
   * else that the message depends on.
   */
  public Assembled assemble(String context, List<KeyValue> attributes, Supplier<Assembled> read) {
    SameAttributes key = new SameAttributes(context, attributes);
    Assembled known = assembled.get(key);
    if (known == null) {
      Assembled fresh = read.get();
      known = new Assembled(SharedMessage.of(fresh.message), fresh.flags);
      assembled.put(key, known);
    }
    return known;
  }

  /** Counts memory that is about to be taken, or throws {@link TooLarge}. */
  public void spend(long bytes) {
    if (heapBytes + bytes > HeapFootprint.MAX) {
      throw new TooLarge();
    }
    heapBytes += bytes;
  }

  /**
   * Reads the messages of one text. It first tries the message that came next last time, which
   * spares most of a repeated history the checksum.
   */
  private final class Messages implements JsonSplitter.Values {
    private final CRC32C checksum = new CRC32C();
    private @Nullable ParsedMessage previous;

    @Override
    public @Nullable ParsedMessage expected(byte[] text, int from) {
      spend(PER_LISTED_MESSAGE);
      ParsedMessage follower = previous == null ? null : followers.get(previous);
      if (follower == null || !follower.standsAt(text, from)) {
        return null;
      }
      previous = follower;
      return follower;
    }

    @Override
    public JsonNode message(byte[] text, int from, int to) {
      checksum.reset();
      checksum.update(text, from, to - from);
      Long key = checksum.getValue();
      ParsedMessage source = byChecksum.get(key);
      if (source == null || !source.standsAt(text, from)) {
        source = newToThisTrace(key, text, from, to);
        byChecksum.put(key, source);
      }
      if (previous != null) {
        followers.put(previous, source);
      }
      previous = source;
      return source.message;
    }

    @Override
    public JsonNode other(byte[] text, int from, int to) {
      spend(HeapFootprint.ofJson(text, from, to));
      return parse(text, from, to);
    }

    private ParsedMessage newToThisTrace(Long key, byte[] text, int from, int to) {
      ParsedMessage source = OF_RECENT_TRACES.get(key);
      if (source != null && source.standsAt(text, from)) {
        spend(source.heapBytes);
        return source;
      }
      long footprint = HeapFootprint.ofJson(text, from, to);
      spend(footprint);
      source =
          new ParsedMessage(
              Arrays.copyOfRange(text, from, to),
              SharedMessage.of(parse(text, from, to)),
              footprint);
      OF_RECENT_TRACES.put(key, source);
      return source;
    }

    private JsonNode parse(byte[] text, int from, int to) {
      JsonNode value = Json.INPUT.readTree(new String(text, from, to - from, UTF_8));
      if (value.isMissingNode()) {
        throw new JsonSplitter.Malformed();
      }
      return value;
    }
  }
}
