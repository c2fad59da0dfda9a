package dev.turnbook.reader.naming;

import dev.turnbook.reader.span.Attributes;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.SpanMetadata;
import dev.turnbook.reader.span.SpanOrigin;
import dev.turnbook.shared.identity.ExternalIds;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds the marks that make a trace part of a test. */
public final class TestMarks {
  private static final List<String> KEYS = List.of("voxli_test_id", "test_result_id");

  private TestMarks() {}

  /** The test ids on any of these spans or their resources. */
  public static SortedSet<String> of(Collection<ReceivedSpan> spans) {
    SortedSet<String> marks = new TreeSet<>();
    SpanOrigin last = null;
    for (ReceivedSpan span : spans) {
      collect(span.attributes(), marks);
      if (span.origin() != last) {
        last = span.origin();
        collect(last.resourceAttributes(), marks);
      }
    }
    return marks;
  }

  /** Whether a span or its resource gives a test id past the length limit. */
  public static boolean hasOverlongMark(ReceivedSpan span) {
    SortedSet<String> marks = of(List.of(span));
    return !marks.isEmpty() && marks.stream().anyMatch(ExternalIds::isTooLong);
  }

  /** Whether this key, of an attribute or in metadata, marks a test. */
  public static boolean isKey(String key) {
    return KEYS.contains(key);
  }

  private static void collect(Attributes attributes, Set<String> marks) {
    Map<String, String> metadata = attributes.metadata();
    for (int i = 0; i < KEYS.size(); i++) {
      add(SpanMetadata.nameOrId(attributes.get(KEYS.get(i))), marks);
      add(metadata.get(KEYS.get(i)), marks);
    }
  }

  private static void add(@Nullable String mark, Set<String> marks) {
    if (mark != null) {
      marks.add(mark);
    }
  }
}
