package dev.turnbook.query.figures.facts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.fuzz.Target;
import dev.turnbook.query.conversation.search.Passage;
import dev.turnbook.query.conversation.search.PhraseFinder;
import dev.turnbook.query.conversation.search.SearchQuery;
import dev.turnbook.query.conversation.search.Terms;
import dev.turnbook.reader.shape.InlineData;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Times;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;

/** Short texts: as a search, an error's message, a value with inline data, and a time. */
public final class TextTarget implements Target {
  @Override
  public List<byte[]> seeds() {
    return Target.utf8(
        "2026-03-03T10:00:00.25 01:00",
        "\"Straße İstanbul\" 東京タワー ｶﾞ “e\u0301 한국어” x",
        "429 from https://a.example/x: {'error': {\"message\": \"no 'a@b.de' on Mon, 3 May 2026\"}}",
        "see data:image/png;base64," + "iVBORw0K".repeat(40) + "== here");
  }

  @Override
  public void check(byte[] input) {
    String text = new String(input, UTF_8);
    checkSearch(text);
    assertThat(UTF_8.newEncoder().canEncode(ErrorPattern.of(text))).as("error pattern").isTrue();
    assertThat(UTF_8.newEncoder().canEncode(InlineData.withoutBytes(text))).as("data").isTrue();
    try {
      Instant time = Times.parseQuery("time", text);
      assertThat(Times.parse("time", time.toString())).isEqualTo(time);
    } catch (Refusal refusal) {
      assertThat(refusal.detail()).startsWith("time must");
    }
  }

  /** A text is found by searching for itself, both in the index and in the text. */
  private static void checkSearch(String text) {
    SearchQuery search = SearchQuery.parse("workspace", text);
    Passage passage = new Passage(List.of(text));
    if (!search.phrases().isEmpty()) {
      assertThat(IntStream.of(new Terms("workspace").of(passage)).boxed().toList())
          .containsAll(search.terms());
      PhraseFinder finder = new PhraseFinder(search);
      finder.read(passage);
      assertThat(finder.snippet()).get().matches(UTF_8.newEncoder()::canEncode);
    }
  }
}
