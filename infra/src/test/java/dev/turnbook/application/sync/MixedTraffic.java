package dev.turnbook.application.sync;

import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestSpan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Writes of every kind, drawn from a seed. New chats keep coming, so that older ones fall quiet.
 */
final class MixedTraffic {
  private final List<TestSpan> roots = new ArrayList<>();
  private final List<String> erased = new ArrayList<>();
  private final Random random;
  private int writes;

  MixedTraffic(long seed) {
    random = new Random(seed);
  }

  void write(Api api) {
    writes++;
    String chat = chat();
    String user = "user-" + random.nextInt(25);
    switch (random.nextInt(20)) {
      case 0, 1, 2, 3 ->
          mayRefuse(
              api.importWith(
                  chat, Map.of("metadata", Map.of("userId", user)), user("said " + writes)));
      case 4, 5 -> send(api, earlierRoot().tool("late-" + writes));
      case 6 -> send(api, earlierRoot().laterCopy().with("gen_ai.conversation.id", chat));
      case 7 -> send(api, aTurn(chat, null, null));
      case 8 -> erase(api, "externalId", chat);
      case 9 -> erase(api, "userId", user);
      case 10 -> mayRefuse(api.call("DELETE", "/erasures/" + anyErased()));
      case 11 -> mayRefuse(api.call(random.nextBoolean() ? "PUT" : "DELETE", "/tests/" + chat));
      default -> {
        TestSpan root =
            aTurn(chat, "q" + writes, "a").with("user.id", user).atMinute(random.nextInt(60));
        roots.add(root);
        send(api, root, root.tool("lookup"));
      }
    }
  }

  private String chat() {
    return "chat-"
        + (random.nextInt(10) == 0
            ? random.nextInt(writes / 4 + 1)
            : writes / 4 + random.nextInt(5));
  }

  private TestSpan earlierRoot() {
    return roots.isEmpty() ? aTurn(null, "q", "a") : roots.get(random.nextInt(roots.size()));
  }

  private String anyErased() {
    int draw = random.nextInt(1000);
    return erased.isEmpty() ? "0".repeat(32) : erased.get(draw % erased.size());
  }

  private void erase(Api api, String field, String value) {
    api.post("/erasures", "{\"%s\":\"%s\"}".formatted(field, value))
        .ok()
        .path("matched")
        .forEach(id -> erased.add(id.asString()));
  }

  private static void send(Api api, TestSpan... spans) {
    api.sendWithoutWaiting(List.of(spans));
  }

  /** The chat may be erased, or there may be nothing to lift. */
  private static void mayRefuse(Api.Reply reply) {
    assertThat(reply.status() < 300 || List.of(404, 409, 410).contains(reply.status()))
        .as(reply::text)
        .isTrue();
  }
}
