package dev.turnbook.query.conversation.search;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What a caller searches for. A word alone is a phrase of one.
 *
 * @param terms those that every match has in the index, unless it has {@code unindexed}
 */
public record SearchQuery(List<List<String>> phrases, List<Integer> terms, int unindexed) {
  private static final Pattern QUOTE = Pattern.compile("[\"“”„]");

  /** Further words narrow little, and are still checked against the text. */
  private static final int MAX_TERMS = 12;

  private static final int CONTEXT_CHARS = 60;
  private static final int MAX_SNIPPET_CHARS = 240;

  /** Only a pair of quotes has a meaning. All other signs separate words. */
  public static SearchQuery parse(String workspace, String query) {
    Terms hashes = new Terms(workspace);
    Set<List<String>> phrases = new LinkedHashSet<>();
    Set<Integer> terms = new LinkedHashSet<>();
    String[] pieces = QUOTE.split(query, -1);
    for (int i = 0; i < pieces.length; i++) {
      boolean quoted = i % 2 == 1 && i < pieces.length - 1;
      List<List<String>> found = new ArrayList<>();
      List<String> phrase = new ArrayList<>();
      int endOfUnspaced = -1;
      for (Words words = new Words(pieces[i]); words.next(); ) {
        String word = words.word();
        boolean pair =
            words.unspaced() && endOfUnspaced >= 0 && (quoted || endOfUnspaced == words.start());
        terms.add(pair ? hashes.ofPair(phrase.get(phrase.size() - 1), word) : hashes.ofWord(word));
        if (found.isEmpty() || !(quoted || pair)) {
          phrase = new ArrayList<>();
          found.add(phrase);
        }
        phrase.add(word);
        endOfUnspaced = words.unspaced() ? words.end() : -1;
      }
      phrases.addAll(found);
    }
    return new SearchQuery(
        List.copyOf(phrases), terms.stream().limit(MAX_TERMS).toList(), hashes.unindexed());
  }

  /** The text around the first match, if the passage has every phrase. */
  public Optional<String> snippet(Passage passage) {
    List<List<String>> missing = new ArrayList<>(phrases);
    int longest = phrases.stream().mapToInt(List::size).max().orElse(1);
    String[] recent = new String[longest];
    int[] starts = new int[longest];
    String snippet = null;
    for (String text : passage.texts()) {
      Words words = new Words(text);
      for (int seen = 0; !missing.isEmpty() && words.next(); seen++) {
        recent[seen % longest] = words.word();
        starts[seen % longest] = words.start();
        for (Iterator<List<String>> each = missing.iterator(); each.hasNext(); ) {
          List<String> phrase = each.next();
          int first = seen + 1 - phrase.size();
          if (first >= 0 && standsAt(phrase, recent, first)) {
            each.remove();
            snippet =
                snippet != null ? snippet : around(text, starts[first % longest], words.end());
          }
        }
      }
    }
    return Optional.ofNullable(missing.isEmpty() ? snippet : null);
  }

  private static boolean standsAt(List<String> phrase, String[] recent, int first) {
    for (int i = 0; i < phrase.size(); i++) {
      if (!phrase.get(i).equals(recent[(first + i) % recent.length])) {
        return false;
      }
    }
    return true;
  }

  private static String around(String text, int start, int end) {
    int from = wholeCharacter(text, Math.max(0, start - CONTEXT_CHARS));
    int to = wholeCharacter(text, Math.min(end + CONTEXT_CHARS, from + MAX_SNIPPET_CHARS));
    return (from > 0 ? "…" : "") + text.substring(from, to) + (to < text.length() ? "…" : "");
  }

  private static int wholeCharacter(String text, int index) {
    if (index >= text.length()) {
      return text.length();
    }
    return index > 0 && Character.isLowSurrogate(text.charAt(index)) ? index - 1 : index;
  }
}
