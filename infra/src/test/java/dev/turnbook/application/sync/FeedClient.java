package dev.turnbook.application.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Follows the feed as a client would. */
final class FeedClient {
  String cursor;

  FeedClient(String cursor) {
    this.cursor = cursor;
  }

  List<JsonNode> page(Api api, int limit) {
    JsonNode page =
        api.call("GET", "/changes?limit=" + limit + (cursor == null ? "" : "&cursor=" + cursor))
            .ok();
    cursor = page.path("nextCursor").stringValue();
    assertThat(page.findValuesAsString("id"))
        .doesNotHaveDuplicates()
        .hasSizeLessThanOrEqualTo(limit);
    return page.path("items").valueStream().toList();
  }

  /** The next page, as each change's id and kind. */
  List<String> next(Api api) {
    return page(api, 50).stream()
        .map(item -> item.path("id").asString() + ' ' + item.path("change").asString())
        .toList();
  }
}
