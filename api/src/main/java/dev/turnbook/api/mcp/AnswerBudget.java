package dev.turnbook.api.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.query.paging.Page;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.shared.json.ExactJson;
import dev.turnbook.shared.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Fills answers up to the size that a model's context can spare. */
final class AnswerBudget {
  static final int MAX_BYTES = 24_000;

  /** For a message or a step, so that a page has room for several. */
  static final int ITEM_BYTES = 6000;

  /** For what heads a page, and for an item of a list. */
  static final int SUMMARY_BYTES = 4000;

  static final int MAX_LIMIT = 100;

  /** Kept free for a page's field names and its cursor. */
  static final int FRAME_BYTES = 500;

  private AnswerBudget() {}

  /** Spelled as the API spells it, without the fields that are null. */
  static ObjectNode tree(Object view) {
    return ((ObjectNode) ExactJson.stored(Json.OWN.writeValueAsBytes(view))).removeNulls();
  }

  static ObjectNode object() {
    return Json.OWN.createObjectNode();
  }

  /** As many of the first items as have room beside the preamble. The rest are never made. */
  static List<JsonNode> fitting(ObjectNode preamble, int count, IntFunction<JsonNode> itemAt) {
    return fitting(MAX_BYTES - FRAME_BYTES - AnswerSizes.of(preamble), count, itemAt);
  }

  static List<JsonNode> fitting(int bytes, int count, IntFunction<JsonNode> itemAt) {
    int room = bytes;
    List<JsonNode> items = new ArrayList<>();
    while (items.size() < count) {
      JsonNode item = itemAt.apply(items.size());
      room -= AnswerSizes.of(item) + 1;
      if (room < 0) {
        break;
      }
      items.add(item);
    }
    return items;
  }

  static ObjectNode page(
      ObjectNode preamble, String name, List<JsonNode> items, @Nullable String nextCursor) {
    preamble.putArray(name).addAll(items);
    return preamble.put("nextCursor", nextCursor);
  }

  /**
   * A page of one of the API's lists. Those give a cursor only at their end, so a page that is too
   * large is asked for again with a lower limit. {@code list} may add to the preamble.
   */
  static <T> Page<T> fittingPage(
      ToolRequest request,
      int usualLimit,
      ObjectNode preamble,
      Function<PageRequest, Page<T>> list,
      Function<T, JsonNode> itemOf) {
    int limit = request.integer("limit", 1, MAX_LIMIT, usualLimit);
    while (true) {
      Page<T> page = list.apply(PageRequest.parse(request.arguments(), limit));
      limit = fitting(preamble, page.items().size(), i -> itemOf.apply(page.items().get(i))).size();
      if (limit == page.items().size()) {
        return page;
      }
    }
  }

  static <T> ObjectNode page(ObjectNode preamble, Page<T> page, Function<T, JsonNode> itemOf) {
    return page(preamble, "items", page.items().stream().map(itemOf).toList(), page.nextCursor());
  }

  static String text(ObjectNode answer) {
    byte[] json = Json.OWN.writeValueAsBytes(answer);
    if (json.length > MAX_BYTES) {
      throw new IllegalStateException("An answer outgrew its bound");
    }
    return new String(json, UTF_8);
  }
}
