package dev.turnbook.reader.label;

import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.SpanTree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the few spans that can stand for many when labels are read. */
public final class LabelSources {
  private LabelSources() {}

  /** The first span to give each label, itself or by its resource, and the spans above those. */
  public static List<ReceivedSpan> among(List<ReceivedSpan> spans) {
    List<SpanTree.Node> outermostFirst = new ArrayList<>(new SpanTree(spans).topDown());
    outermostFirst.sort(Comparator.comparingInt(SpanTree.Node::depth));
    Map<Label, String> own = new EnumMap<>(Label.class);
    Map<Label, String> ofResources = new EnumMap<>(Label.class);
    Set<ReceivedSpan> sources = new LinkedHashSet<>();
    for (SpanTree.Node node : outermostFirst) {
      int known = own.size() + ofResources.size();
      Labels.add(node.span().attributes(), own);
      Labels.add(node.span().origin().resourceAttributes(), ofResources);
      if (own.size() + ofResources.size() > known) {
        for (SpanTree.Node up = node; up != null; up = up.parent()) {
          sources.add(up.span());
        }
      }
    }
    return List.copyOf(sources);
  }
}
