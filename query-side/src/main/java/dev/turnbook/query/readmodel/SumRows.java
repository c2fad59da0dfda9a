package dev.turnbook.query.readmodel;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The sums that figures are read from, and the changes that wait to be folded into them. */
public interface SumRows {
  /**
   * Names the sums of one series in one stretch of time.
   *
   * @param shelf stands for a dimension and a resolution
   * @param slot the first of the stretch
   * @param keyHash of the series' key
   */
  record Key(String workspace, int shelf, long slot, long keyHash) {}

  /** A shelf's sums from one slot up to another, the latest first. */
  void forEachSum(String workspace, int shelf, long fromSlot, long toSlot, Consumer<byte[]> reader);

  List<byte[]> pendingSums(String workspace);

  /** Changes them. */
  interface Editor extends SumRows {
    /** The sums that exist among these. */
    Map<Key, byte[]> sums(Collection<Key> keys);

    /** Null removes them. */
    void saveSum(Key key, byte @Nullable [] sums);

    void addPendingSums(String workspace, byte[] sums);

    /** Removes some of any workspace, and returns them. */
    List<byte[]> takePendingSums(int limit);
  }
}
