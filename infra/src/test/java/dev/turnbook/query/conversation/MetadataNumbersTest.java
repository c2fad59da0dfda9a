package dev.turnbook.query.conversation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestServer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each chat is named after the JSON of its {@code reward}, with ' for a double quote. */
class MetadataNumbersTest {
  private static final Api api = TestServer.shared().newWorkspace();
  private static final Map<String, String> chatOfId = new HashMap<>();

  @BeforeAll
  static void fill() {
    for (String reward :
        List.of("0", "0.0", "'0'", "'0.0'", "1e2", "[100.00]", "'007'", "7", "'1e99999999999'")) {
      chatOfId.put(importReward(api, reward), reward);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      0             | 0 0.0 '0'
      0.0           | 0 0.0 '0.0'
      -0.000        | 0 0.0
      100           | 1e2 [100.00]
      007           | '007'
      7.0           | 7
      1e99999999999 | '1e99999999999'
      """)
  void numbersMatchByValueAndStringsExactlyInListsAndErasures(String wanted, String chats) {
    String[] expected = chats.split(" ");
    assertThat(api.listed("metadata.reward=" + wanted)).containsExactlyInAnyOrder(expected);
    assertThat(erasable(api, '"' + wanted + '"'))
        .map(chatOfId::get)
        .containsExactlyInAnyOrder(expected);
  }

  @Test
  void aPageIsFilledPastStringsThatOnlyLookAlike() {
    assertThat(api.listed("metadata.reward=0.00&limit=1")).hasSize(1).isSubsetOf("0", "0.0");
  }

  @Test
  void equalNumbersAreOneGroup() {
    assertThat(api.get("/analytics?by=metadata.reward&metadata.reward=100").ok().path("groups"))
        .map(group -> group.path("conversations").asInt())
        .containsExactly(2);
  }

  private static String importReward(Api into, String reward) {
    return into.post(
            "/conversations",
            """
            {"externalId": "%s", "metadata": {"reward": %s},
             "messages": [{"role": "user", "parts": [{"type": "text", "content": "q"}]}]}"""
                .formatted(reward, reward.replace('\'', '"')))
        .ok()
        .path("id")
        .asString();
  }

  private static List<String> erasable(Api from, String json) {
    return from.post("/erasures", "{\"dryRun\":true,\"metadata\":{\"reward\":%s}}".formatted(json))
        .ok()
        .path("matched")
        .valueStream()
        .map(id -> id.asString())
        .toList();
  }
}
