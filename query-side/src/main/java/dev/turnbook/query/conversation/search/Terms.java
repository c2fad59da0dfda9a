package dev.turnbook.query.conversation.search;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * What the search index holds in place of words: a 24-bit hash of workspace and word. Different
 * words can share a term, so a hit is confirmed against the text.
 */
public final class Terms {
  /** The size of a term. */
  public static final int BYTES = 3;

  private static final long FNV_BASIS = 0xcbf29ce484222325L;
  private static final long FNV_PRIME = 0x100000001b3L;

  private final long seed;

  public Terms(String workspace) {
    seed = hash(FNV_BASIS, workspace);
  }

  /** The only term of a passage that is too long to index, which every search must read. */
  public int unindexed() {
    return term(0);
  }

  /**
   * Each word but the {@link CommonWords}, and each pair of neighbours in a script without spaces;
   * distinct and in order.
   */
  public int[] of(Passage passage) {
    if (passage.isTooLongToIndex()) {
      return new int[] {unindexed()};
    }
    int[] terms = new int[128];
    int count = 0;
    for (String text : passage.texts()) {
      boolean afterUnspaced = false;
      long previous = 0;
      for (Words words = new Words(text); words.next(); ) {
        if (count + 2 > terms.length) {
          terms = Arrays.copyOf(terms, 2 * terms.length);
        }
        long hash = hash(FNV_BASIS, words.letters(), words.length());
        if (!CommonWords.include(hash)) {
          terms[count++] = term(hash);
        }
        if (afterUnspaced && words.unspaced()) {
          terms[count++] = term(hash(previous, words.letters(), words.length()));
        }
        afterUnspaced = words.unspaced();
        previous = hash;
      }
    }
    return distinct(terms, count);
  }

  /** Takes a word of a {@link SearchQuery}'s phrase. Empty for one that the index leaves out. */
  public Optional<Integer> ofWord(String word) {
    return CommonWords.include(hash(word)) ? Optional.empty() : Optional.of(term(hash(word)));
  }

  int ofPair(String first, String second) {
    return term(hash(hash(first), second));
  }

  /** The same in every workspace. */
  static long hash(String word) {
    return hash(FNV_BASIS, word);
  }

  public static long fingerprint(List<String> texts) {
    long hash = FNV_BASIS;
    for (String text : texts) {
      hash = hash(hash, text);
    }
    return hash;
  }

  /** FNV-1a over the characters and the length. It allocates nothing, unlike a library's hasher. */
  private static long hash(long from, char[] text, int length) {
    long hash = from;
    for (int i = 0; i < length; i++) {
      hash = (hash ^ text[i]) * FNV_PRIME;
    }
    return (hash ^ length) * FNV_PRIME;
  }

  private static long hash(long from, String text) {
    return hash(from, text.toCharArray(), text.length());
  }

  private int term(long wordHash) {
    long hash = (wordHash ^ seed) * FNV_PRIME;
    return (int) ((hash ^ (hash >>> 24) ^ (hash >>> 48)) & ((1 << (8 * BYTES)) - 1));
  }

  private static int[] distinct(int[] terms, int count) {
    Arrays.sort(terms, 0, count);
    int kept = 0;
    for (int i = 0; i < count; i++) {
      if (kept == 0 || terms[kept - 1] != terms[i]) {
        terms[kept++] = terms[i];
      }
    }
    return Arrays.copyOf(terms, kept);
  }
}
