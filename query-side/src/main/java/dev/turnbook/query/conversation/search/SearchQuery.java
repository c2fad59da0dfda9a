package dev.turnbook.query.conversation.search;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What a caller searches for. A word alone is a phrase of one.
 *
 * @param terms those that every match has in the index, unless it has {@code unindexed}
 * @param asId the whole of it, which also finds the chat that has it as an id
 */
public record SearchQuery(
    List<List<String>> phrases, List<Integer> terms, int unindexed, String asId) {
  private static final Pattern QUOTE = Pattern.compile("[\"“”„]");

  /** Further words narrow little, and are still checked against the text. */
  private static final int MAX_TERMS = 12;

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
        if (pair) {
          terms.add(hashes.ofPair(phrase.get(phrase.size() - 1), word));
        } else {
          hashes.ofWord(word).ifPresent(terms::add);
        }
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
        List.copyOf(phrases),
        terms.stream().limit(MAX_TERMS).toList(),
        hashes.unindexed(),
        withoutQuotes(query.strip()));
  }

  private static String withoutQuotes(String query) {
    return query.length() > 2 && query.startsWith("\"") && query.endsWith("\"")
        ? query.substring(1, query.length() - 1)
        : query;
  }
}
