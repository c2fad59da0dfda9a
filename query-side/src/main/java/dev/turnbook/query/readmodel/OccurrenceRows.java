package dev.turnbook.query.readmodel;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Longs;
import dev.turnbook.query.figures.facts.FailureCause;
import dev.turnbook.query.figures.facts.TimeRange;
import dev.turnbook.reader.label.Label;
import dev.turnbook.shared.payload.Sha256;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An index of the turns in which each failure group or signal occurred. It holds no words of a
 * conversation.
 */
public interface OccurrenceRows {
  /**
   * What one conversation had of a cause in the turns that began at one time. The workspace and the
   * first three components are its key.
   *
   * @param cause a {@link FailureCause#number}
   * @param user a hash of the user's id; 0 without one
   */
  record Occurrence(
      long cause,
      long atMillis,
      String conversation,
      int count,
      long user,
      @Nullable String agentVersion) {
    public static Occurrence of(
        FailureCause cause, long atMillis, String conversation, Map<Label, String> labels) {
      String user = labels.get(Label.USER_ID);
      String version = labels.get(Label.AGENT_VERSION);
      return new Occurrence(
          cause.number(),
          atMillis,
          conversation,
          1,
          user == null ? 0 : Longs.fromByteArray(Sha256.of(user.getBytes(UTF_8))),
          version);
    }

    /** One for each key, of one conversation. */
    public static Set<Occurrence> summed(List<Occurrence> all) {
      Map<List<Long>, Occurrence> byKey = new HashMap<>();
      all.forEach(each -> byKey.merge(List.of(each.cause, each.atMillis), each, Occurrence::plus));
      return Set.copyOf(byKey.values());
    }

    /** The cause as the API shows it. */
    public String causeId() {
      return HexFormat.of().toHexDigits(cause);
    }

    private Occurrence plus(Occurrence other) {
      return new Occurrence(cause, atMillis, conversation, count + other.count, user, agentVersion);
    }
  }

  /** The number under which a cause with this {@link FailureCause#id} is indexed. */
  static long causeNumber(String id) {
    return HexFormat.fromHexDigitsToLong(id);
  }

  /** All of a period, cause by cause, and each cause's in the order of time. */
  void forEachOccurrence(String workspace, TimeRange range, Consumer<Occurrence> reader);

  /** All of one cause in a period, in the order of time. */
  void forEachOccurrence(
      String workspace, long cause, TimeRange range, Consumer<Occurrence> reader);

  /** Those of one cause, the earliest first. */
  List<Occurrence> firstOccurrences(String workspace, long cause, TimeRange range, int limit);

  /** Those of one cause, the latest first. */
  List<Occurrence> occurrences(String workspace, long cause, TimeRange range, int limit);

  /** Changes the index. */
  interface Editor extends OccurrenceRows {
    /** Takes a key that the index does not have. */
    void addOccurrence(String workspace, Occurrence occurrence);

    void removeOccurrence(String workspace, Occurrence occurrence);
  }
}
