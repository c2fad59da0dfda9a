package dev.turnbook.reader.label;

import dev.turnbook.reader.span.Attributes;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.SpanMetadata;
import dev.turnbook.reader.span.SpanOrigin;
import dev.turnbook.reader.span.SpanTree;
import dev.turnbook.shared.identity.ExternalIds;
import io.opentelemetry.proto.common.v1.KeyValue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds labels in traces and in imported metadata. */
public final class Labels {
  private static final Map<String, Label> BY_KEY = new HashMap<>();

  static {
    for (Label label : Label.values()) {
      label.keys().forEach(key -> BY_KEY.put(key, label));
    }
  }

  private Labels() {}

  /**
   * The labels of one trace's distinct spans. The value nearest the root wins, and then a
   * resource's.
   */
  public static Map<Label, String> of(List<ReceivedSpan> trace) {
    Map<Label, String> labels = new EnumMap<>(Label.class);
    if (!mayHaveAny(trace)) {
      return labels;
    }
    List<SpanTree.Node> outermostFirst = new ArrayList<>(new SpanTree(trace).topDown());
    outermostFirst.sort(Comparator.comparingInt(SpanTree.Node::depth));
    Set<Attributes> resources = new LinkedHashSet<>();
    for (SpanTree.Node node : outermostFirst) {
      add(node.span().attributes(), labels);
      resources.add(node.span().origin().resourceAttributes());
    }
    resources.forEach(resource -> add(resource, labels));
    return labels;
  }

  /** Every user id on any of the spans or their resources. */
  public static Set<String> userIds(List<ReceivedSpan> spans) {
    Set<String> ids = new HashSet<>();
    SpanOrigin last = null;
    for (ReceivedSpan span : spans) {
      addUserIds(span.attributes(), ids);
      if (span.origin() != last) {
        last = span.origin();
        addUserIds(last.resourceAttributes(), ids);
      }
    }
    return ids;
  }

  public static List<String> userIdsInMetadata(Map<String, String> metadata) {
    return Label.USER_ID.keys().stream().map(metadata::get).filter(Objects::nonNull).toList();
  }

  /** The labels in an import's metadata, given its top-level strings and integers. */
  public static Map<Label, String> ofMetadata(Map<String, String> metadata) {
    Map<Label, String> labels = new EnumMap<>(Label.class);
    for (Label label : Label.values()) {
      addFirst(label, metadata::get, labels);
    }
    return labels;
  }

  /**
   * The key to put a label's value under, so that it wins over the keys already in this metadata.
   */
  public static String winningKey(Label label, Map<String, String> metadata) {
    boolean outranked =
        label.keys().stream()
            .takeWhile(key -> !key.equals(label.field()))
            .anyMatch(metadata::containsKey);
    return outranked ? label.keys().get(0) : label.field();
  }

  private static void add(Attributes attributes, Map<Label, String> labels) {
    for (KeyValue pair : attributes.pairs()) {
      Label label = BY_KEY.get(pair.getKey());
      if (label != null) {
        addFirst(label, key -> SpanMetadata.nameOrId(attributes.get(key)), labels);
      }
    }
    if (!attributes.metadata().isEmpty()) {
      ofMetadata(attributes.metadata()).forEach(labels::putIfAbsent);
    }
  }

  private static void addFirst(
      Label label, Function<String, @Nullable String> lookup, Map<Label, String> labels) {
    for (int i = 0; i < label.keys().size() && !labels.containsKey(label); i++) {
      String value = lookup.apply(label.keys().get(i));
      if (value != null && !value.isBlank() && !ExternalIds.isTooLong(value)) {
        labels.put(label, value);
      }
    }
  }

  private static void addUserIds(Attributes attributes, Set<String> ids) {
    for (int i = 0; i < attributes.size(); i++) {
      if (BY_KEY.get(attributes.key(i)) == Label.USER_ID) {
        Optional.ofNullable(SpanMetadata.nameOrId(attributes.pairs().get(i).getValue()))
            .ifPresent(ids::add);
      }
    }
    if (!attributes.metadata().isEmpty()) {
      ids.addAll(userIdsInMetadata(attributes.metadata()));
    }
  }

  private static boolean mayHaveAny(List<ReceivedSpan> trace) {
    for (ReceivedSpan span : trace) {
      if (mayHaveAny(span.attributes()) || mayHaveAny(span.origin().resourceAttributes())) {
        return true;
      }
    }
    return false;
  }

  private static boolean mayHaveAny(Attributes attributes) {
    for (int i = 0; i < attributes.size(); i++) {
      if (BY_KEY.containsKey(attributes.key(i))) {
        return true;
      }
    }
    return !attributes.metadata().isEmpty();
  }
}
