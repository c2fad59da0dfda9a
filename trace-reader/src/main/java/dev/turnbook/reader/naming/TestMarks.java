package dev.turnbook.reader.naming;

import dev.turnbook.reader.span.Attributes;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.SpanMetadata;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** Finds the marks that make a trace part of a test. */
public final class TestMarks {
  private static final List<String> KEYS = List.of("voxli_test_id", "test_result_id");

  private TestMarks() {}

  /** The test ids on any of these spans or their resources. */
  public static SortedSet<String> of(Collection<ReceivedSpan> spans) {
    SortedSet<String> marks = new TreeSet<>();
    spans.forEach(span -> collect(span.attributes(), marks));
    spans.stream()
        .map(ReceivedSpan::origin)
        .distinct()
        .forEach(origin -> collect(origin.resourceAttributes(), marks));
    return marks;
  }

  private static void collect(Attributes attributes, Set<String> marks) {
    Map<String, String> metadata = SpanMetadata.of(attributes);
    for (String key : KEYS) {
      Optional.ofNullable(SpanMetadata.label(attributes.get(key))).ifPresent(marks::add);
      Optional.ofNullable(metadata.get(key)).ifPresent(marks::add);
    }
  }
}
