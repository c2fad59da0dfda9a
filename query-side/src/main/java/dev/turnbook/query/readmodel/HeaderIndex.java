package dev.turnbook.query.readmodel;

import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;

/** Finds the headers of many chats at once. */
public interface HeaderIndex {

  /** The headers that have every facet, newest start first. */
  List<ChatHeader> headers(ChatHeaderQuery query);

  /** The ids of the same headers, in that order. They are streamed, so the limit may be large. */
  void forEachId(ChatHeaderQuery query, Consumer<String> reader);

  /** The headers of these chats, in no particular order. */
  List<ChatHeader> headersOf(Collection<String> conversations);

  /** The ids of the chats that have a header, in order. */
  List<String> chats(String afterId, int limit);
}
