package dev.turnbook.application.sync;

import dev.turnbook.query.history.feed.Change;
import dev.turnbook.shared.json.Json;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/** One message. It is stored before its first attempt, so that every attempt sends the same. */
public record Webhook(String id, String body) {
  record Body(String type, Instant timestamp, Data data) {}

  record Data(String workspace, List<Change> items) {}

  static Webhook of(String workspace, List<Change> changes) {
    Instant latest = changes.get(changes.size() - 1).at();
    return of(new Body("conversations.changed", latest, new Data(workspace, changes)));
  }

  /** A message with a new id, and this body as JSON. */
  public static Webhook of(Record body) {
    return new Webhook("msg_" + UUID.randomUUID(), Json.OWN.writeValueAsString(body));
  }
}
