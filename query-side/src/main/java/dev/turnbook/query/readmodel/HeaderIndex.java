package dev.turnbook.query.readmodel;

import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;

/** Finds the headers of many chats at once. */
public interface HeaderIndex {

  /** The heads that have every facet, newest start first. */
  List<ChatHeader> heads(ChatHeaderQuery query);

  /** The ids of the same heads, in that order. They are streamed, so the limit may be large. */
  void forEachId(ChatHeaderQuery query, Consumer<String> reader);

  /** The heads of these chats, in no particular order. */
  List<ChatHeader> headsOf(Collection<String> conversations);

  /** The ids of the chats that have a head, in order. */
  List<String> chats(String afterId, int limit);
}
