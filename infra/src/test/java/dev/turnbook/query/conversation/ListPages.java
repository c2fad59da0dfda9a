package dev.turnbook.query.conversation;

import dev.turnbook.infra.support.Api;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Follows a list's cursors to its end. */
public final class ListPages {
  private ListPages() {}

  public static List<String> chats(Api api, String query) {
    List<String> chats = new ArrayList<>();
    String cursor = "";
    do {
      JsonNode page =
          api.get("/conversations?" + query + (cursor.isEmpty() ? "" : "&cursor=" + cursor)).ok();
      page.path("items").forEach(item -> chats.add(item.path("externalId").asString()));
      cursor = page.path("nextCursor").isNull() ? "" : page.path("nextCursor").asString();
    } while (!cursor.isEmpty());
    return chats;
  }
}
