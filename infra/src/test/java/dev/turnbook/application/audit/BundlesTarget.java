package dev.turnbook.application.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.fuzz.DocumentTarget;
import dev.turnbook.infra.fuzz.Seeds;
import dev.turnbook.infra.fuzz.SpanSheet;
import dev.turnbook.shared.event.Revision;
import dev.turnbook.shared.failure.OperatorError;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.payload.PayloadRef;
import dev.turnbook.shared.payload.Sha256;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * Evidence bundles with any events and content. They are hashed and signed after the edits, as
 * anyone can do. A payload stands in its event, as the {@code content} of its reference.
 */
public final class BundlesTarget extends DocumentTarget {
  private static final SigningKey KEY = new SigningKey(new byte[32]);
  private static final byte[] SALT = new byte[16];

  public BundlesTarget() {
    super(histories());
  }

  @Override
  protected void checkDocument(JsonNode events) throws IOException {
    Path file = Files.writeString(Files.createTempFile("bundle", ".jsonl"), bundle(events));
    StringWriter out = new StringWriter();
    try {
      BundleCheck.run(file, null, new PrintWriter(out));
      assertThat(out.toString()).startsWith("Intact").doesNotContain("\u001b", "\0");
    } catch (Finding.Broken | OperatorError e) {
      assertThat(out.toString()).as("printed before it failed").isEmpty();
    } finally {
      Files.delete(file);
    }
  }

  /** Each beginning of a history with every type of event. */
  private static List<JsonNode> histories() {
    Map<String, JsonNode> contents =
        Map.of(
            "spans",
            Seeds.jsonLines("fuzz/traces.jsonl").get(0),
            "messages",
            Json.OWN.readTree(
                "[{\"role\":\"user\",\"parts\":[{\"type\":\"text\",\"content\":\"Hi\"},{\"n\":1}]}]"));
    List<JsonNode> histories = new ArrayList<>();
    ArrayNode history = Json.OWN.createArrayNode();
    for (JsonNode event : Seeds.jsonLines("stored-events.jsonl")) {
      forEachReference(
          event.path("json"),
          (name, ref) -> ref.set("content", contents.getOrDefault(name, StringNode.valueOf("x"))));
      histories.add(history.add(event).deepCopy());
    }
    return histories;
  }

  static String bundle(JsonNode events) {
    String conversation = events.at("/0/json/stamp/conversation").stringValue("");
    List<BundleLine> lines = new ArrayList<>();
    lines.add(
        new BundleLine.Header(BundleLine.FORMAT, conversation, Instant.EPOCH, KEY.publicKey()));
    Set<PayloadRef> included = new HashSet<>();
    String previous = null;
    int version = 0;
    for (JsonNode event : events.deepCopy()) {
      if (event.at("/json/stamp") instanceof ObjectNode stamp) {
        stamp.put("version", ++version).put("previous", previous);
      }
      int place = lines.size();
      forEachReference(
          event.path("json"),
          (name, ref) -> {
            byte[] data = bytes(name, ref.path("content"));
            PayloadRef payload =
                new PayloadRef(ref.path("id").longValue(0), Sha256.hex(SALT, data));
            ref.put("hash", payload.hash()).remove("content");
            if (included.add(payload)) {
              lines.add(new BundleLine.Payload(payload.id(), SALT, data));
            }
          });
      String type = event.path("type").stringValue("");
      byte[] json = event.path("json").toString().getBytes(UTF_8);
      previous = hash(type, json);
      lines.add(place, new BundleLine.Event(type, "1", previous, json));
    }
    StringBuilder text = new StringBuilder();
    lines.forEach(line -> text.append(written(line)));
    MessageDigest digest = Sha256.start();
    digest.update(text.toString().getBytes(UTF_8));
    return text + written(new BundleLine.Seal(KEY.sign(BundleLine.statement(digest))));
  }

  private static void forEachReference(JsonNode node, BiConsumer<String, ObjectNode> action) {
    node.forEachEntry(
        (name, value) -> {
          if (value instanceof ObjectNode ref && ref.has("hash")) {
            action.accept(name, ref);
          } else {
            forEachReference(value, action);
          }
        });
  }

  private static byte[] bytes(String name, JsonNode content) {
    return name.equals("spans") && content.isArray()
        ? SpanSheet.request(content).toByteArray()
        : content.stringValue(content.toString()).getBytes(UTF_8);
  }

  private static String hash(String type, byte[] json) {
    try {
      return Revision.stored(type, "1").hash(json);
    } catch (Revision.Unknown e) {
      return "";
    }
  }

  private static String written(BundleLine line) {
    return new String(Json.OWN.writeValueAsBytes(line), UTF_8) + '\n';
  }
}
