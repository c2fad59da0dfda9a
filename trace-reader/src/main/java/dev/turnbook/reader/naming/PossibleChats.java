package dev.turnbook.reader.naming;

import dev.turnbook.reader.span.Attributes;
import dev.turnbook.reader.span.ReceivedSpan;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells which chats a growing trace may be split into, without keeping its spans. */
public final class PossibleChats {
  private final Set<String> ofSpans = new HashSet<>();
  private final Set<String> ofResources = new HashSet<>();
  private final Set<String> ofAnything = new HashSet<>();
  private boolean everyResourceNames = true;

  /**
   * Returns up to two of them. With fewer, that is what {@link ChatNames#split} gives for all the
   * spans so far, however they are nested.
   */
  public Set<String> add(List<ReceivedSpan> spans) {
    for (ReceivedSpan span : spans) {
      Attributes resource = span.origin().resourceAttributes();
      String ofResource = ChatNames.standardName(resource);
      everyResourceNames &= ofResource != null;
      note(ChatNames.standardName(span.attributes()), ofSpans);
      note(ofResource, ofResources);
      note(ofResource, ofAnything);
      note(ChatNames.vendorName(span.attributes()), ofAnything);
      note(ChatNames.vendorName(resource), ofAnything);
    }
    return Set.copyOf(!ofSpans.isEmpty() ? ofSpans : everyResourceNames ? ofResources : ofAnything);
  }

  private static void note(@Nullable String name, Set<String> names) {
    if (name != null && names.size() < 2) {
      names.add(name);
    }
  }
}
