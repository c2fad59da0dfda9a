package dev.turnbook.reader.naming;

import static java.util.Objects.requireNonNull;

import dev.turnbook.reader.dialect.TransientIds;
import dev.turnbook.reader.span.Attributes;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.SpanMetadata;
import dev.turnbook.reader.span.SpanTree;
import dev.turnbook.shared.identity.ExternalIds;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Names the chat of each span in a trace. The result depends on the set of spans alone. */
public final class ChatNames {
  private static final String CONVERSATION_KEY = "gen_ai.conversation.id";
  private static final String SESSION_KEY = "session.id";
  private static final List<String> VENDOR_KEYS =
      List.of(
          "elevenlabs.conversation_id",
          "spring.ai.chat.client.conversation.id",
          "conversation.id",
          "conversation_id",
          "mlflow.trace.session",
          "genkit:sessionId",
          "genkit:metadata:agent:sessionId",
          "langfuse.session.id");
  private static final List<String> METADATA_KEYS =
      List.of("session_id", "sessionId", "thread_id", "conversation_id", "chat_id");

  private static final Comparator<SpanTree.Node> NEAREST_ROOT =
      Comparator.comparingInt(SpanTree.Node::depth)
          .thenComparing(SpanTree.Node::span, ReceivedSpan.BY_START);

  private ChatNames() {}

  /**
   * Splits a trace's distinct spans by chat id. Either every span gets a chat, or the trace names
   * none and the result is empty.
   */
  public static Map<String, List<ReceivedSpan>> split(Collection<ReceivedSpan> trace) {
    SpanTree tree = new SpanTree(trace);
    Map<SpanTree.Node, String> names = new HashMap<>();
    for (Function<Attributes, @Nullable String> keys :
        List.<Function<Attributes, @Nullable String>>of(
            ChatNames::standardName, ChatNames::vendorName)) {
      if (names.size() < trace.size()) {
        spread(tree, ownNames(tree, span -> keys.apply(span.attributes())))
            .forEach(names::putIfAbsent);
      }
      if (names.size() < trace.size()) {
        ownNames(tree, span -> keys.apply(span.origin().resourceAttributes()))
            .forEach(names::putIfAbsent);
      }
    }
    if (names.isEmpty()) {
      names.putAll(ownNames(tree, ChatNames::transientName));
    }
    // What is still nameless came from a service whose resource names no chat, while another's
    // does.
    Map<SpanTree.Node, String> all = spread(tree, names);

    Map<String, List<ReceivedSpan>> chats = new TreeMap<>();
    all.forEach(
        (node, name) -> chats.computeIfAbsent(name, key -> new ArrayList<>()).add(node.span()));
    return chats;
  }

  /** Whether the span has a standard chat id of its own, which no other span can overrule. */
  public static boolean namesItsOwnChat(ReceivedSpan span) {
    return standardName(span.attributes()) != null;
  }

  /** Whether an attribute with this key can name a chat. */
  public static boolean isKey(String key) {
    return key.equals(CONVERSATION_KEY) || key.equals(SESSION_KEY) || VENDOR_KEYS.contains(key);
  }

  /** Whether this key in a span's metadata can name a chat. */
  public static boolean isMetadataKey(String key) {
    return METADATA_KEYS.contains(key);
  }

  /** Whether a span or its resource gives a chat id past the length limit. */
  public static boolean hasOverlongName(ReceivedSpan span) {
    return hasOverlongName(span.attributes())
        || hasOverlongName(span.origin().resourceAttributes());
  }

  /** Whether the span or its resource gives a chat id, so that its trace has a chat. */
  public static boolean namesAChat(ReceivedSpan span) {
    return name(span.attributes()) != null || name(span.origin().resourceAttributes()) != null;
  }

  private static boolean hasOverlongName(Attributes attributes) {
    String name = name(attributes);
    return name != null && ExternalIds.isTooLong(name);
  }

  private static @Nullable String name(Attributes attributes) {
    String name = standardName(attributes);
    name = name != null ? name : vendorName(attributes);
    return name != null ? name : anyConversationId(attributes);
  }

  private static Map<SpanTree.Node, String> ownNames(
      SpanTree tree, Function<ReceivedSpan, @Nullable String> nameOf) {
    Map<SpanTree.Node, String> names = new HashMap<>();
    for (SpanTree.Node node : tree.topDown()) {
      String name = nameOf.apply(node.span());
      if (name != null) {
        names.put(node, name);
      }
    }
    return names;
  }

  /** Gives each nameless span its nearest ancestor's name, else the name nearest the root. */
  private static Map<SpanTree.Node, String> spread(SpanTree tree, Map<SpanTree.Node, String> own) {
    if (own.isEmpty()) {
      return Map.of();
    }
    String nearestRoot = requireNonNull(own.get(Collections.min(own.keySet(), NEAREST_ROOT)));
    Map<SpanTree.Node, String> names = new LinkedHashMap<>();
    for (SpanTree.Node node : tree.topDown()) {
      names.put(node, own.getOrDefault(node, names.getOrDefault(node.parent(), nearestRoot)));
    }
    return names;
  }

  private static @Nullable String standardName(Attributes attributes) {
    String id = anyConversationId(attributes);
    return id == null || TransientIds.isTransient(id)
        ? SpanMetadata.nameOrId(attributes.get(SESSION_KEY))
        : id;
  }

  /** A response's or a room's id, which counts only in a trace that has no other name. */
  private static @Nullable String transientName(ReceivedSpan span) {
    String id = anyConversationId(span.attributes());
    return id != null ? id : anyConversationId(span.origin().resourceAttributes());
  }

  private static @Nullable String anyConversationId(Attributes attributes) {
    return SpanMetadata.nameOrId(attributes.get(CONVERSATION_KEY));
  }

  private static @Nullable String vendorName(Attributes attributes) {
    String name = first(VENDOR_KEYS, attributes);
    Map<String, String> metadata = attributes.metadata();
    for (int i = 0; name == null && !metadata.isEmpty() && i < METADATA_KEYS.size(); i++) {
      name = metadata.get(METADATA_KEYS.get(i));
    }
    return name;
  }

  private static @Nullable String first(List<String> keys, Attributes attributes) {
    String name = null;
    for (int i = 0; name == null && i < keys.size(); i++) {
      name = SpanMetadata.nameOrId(attributes.get(keys.get(i)));
    }
    return name;
  }
}
