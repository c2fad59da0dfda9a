package dev.turnbook.query.conversation.search;

import java.util.Arrays;
import java.util.regex.Pattern;

/**
 * English words that nearly every conversation has. They would narrow no search down and take a
 * third of the index, so they are only checked against the text. The list is part of the row
 * format.
 */
final class CommonWords {
  private static final String WORDS =
      """
      a about after all also am an and any are as at be been before but by can could d did do does
      else for from had has have hello help here hi how i if in into is it its just know let like
      ll m may me more my need no not now of on once one only or other our out please re s should so
      sorry sure t than thank thanks that the their them then there these they this to up us ve want
      was we were what when which will with would yes you your""";

  private static final long[] HASHES =
      Pattern.compile("\\s").splitAsStream(WORDS).mapToLong(Terms::hash).sorted().toArray();

  private CommonWords() {}

  /** Takes the word's {@link Terms#hash}. */
  static boolean include(long hash) {
    return Arrays.binarySearch(HASHES, hash) >= 0;
  }
}
