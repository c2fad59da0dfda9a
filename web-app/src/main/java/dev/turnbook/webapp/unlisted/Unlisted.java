package dev.turnbook.webapp.unlisted;

import dev.turnbook.application.inspect.Diagnosis;
import dev.turnbook.shared.identity.Disclosing;
import dev.turnbook.shared.identity.Disclosure;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A held trace, a wordless chat or a test.
 *
 * @param facts counts and ids, as they are shown
 * @param link to the raw trace, to a test's turns, or to the result that a test is
 * @param findings what it lacks, and what to set so that the next one makes a conversation
 * @param shown what the access log notes if it is shown
 */
public record Unlisted(
    String title,
    List<String> facts,
    Instant at,
    @Nullable Link link,
    List<Diagnosis.Finding> findings,
    TraceSample sample,
    Disclosing shown)
    implements Disclosing {

  public record Link(String label, String address) {}

  /** Whether each of the words, which are in lower case, is part of some name or id. */
  boolean matches(List<String> words) {
    List<String> terms =
        Stream.of(List.of(title), sample.services(), sample.spanNames(), sample.ids())
            .flatMap(List::stream)
            .map(term -> term.toLowerCase(Locale.ROOT))
            .toList();
    return words.stream().allMatch(word -> terms.stream().anyMatch(term -> term.contains(word)));
  }

  @Override
  public void disclose(Disclosure disclosure) {
    shown.disclose(disclosure);
  }
}
