package dev.turnbook.query.conversation.search;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Looks for a search's phrases in one text after another, and keeps the first hit's snippet. */
public final class PhraseFinder {
  private static final int CONTEXT_CHARS = 60;
  private static final int MAX_SNIPPET_CHARS = 240;

  private final List<List<String>> missing;
  private final String[] recent;
  private final int[] starts;
  private @Nullable String snippet;

  public PhraseFinder(SearchQuery search) {
    missing = new ArrayList<>(search.phrases());
    int longest = missing.stream().mapToInt(List::size).max().orElse(1);
    recent = new String[longest];
    starts = new int[longest];
  }

  public void read(Passage passage) {
    passage.texts().forEach(text -> read("", text));
  }

  public void read(ToolText tool) {
    read(tool.heading(), tool.text());
  }

  /** Whether no text so far had the phrase. */
  public boolean lacks(List<String> phrase) {
    return missing.contains(phrase);
  }

  /** The text around the first hit, once every phrase was found. */
  public Optional<String> snippet() {
    return Optional.ofNullable(missing.isEmpty() ? snippet : null);
  }

  private void read(String heading, String text) {
    Words words = new Words(text);
    for (int seen = 0; !missing.isEmpty() && words.next(); seen++) {
      recent[seen % recent.length] = words.word();
      starts[seen % recent.length] = words.start();
      for (Iterator<List<String>> each = missing.iterator(); each.hasNext(); ) {
        List<String> phrase = each.next();
        int first = seen + 1 - phrase.size();
        if (first >= 0 && standsAt(phrase, first)) {
          each.remove();
          if (snippet == null) {
            snippet = heading + around(text, starts[first % recent.length], words.end());
          }
        }
      }
    }
  }

  private boolean standsAt(List<String> phrase, int first) {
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
