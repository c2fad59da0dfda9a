package dev.turnbook.command.transcript;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.command.privacy.masking.MaskingTarget;
import dev.turnbook.infra.fuzz.Target;
import dev.turnbook.query.conversation.search.Passage;
import dev.turnbook.query.projection.matching.TranscriptOutline;
import dev.turnbook.shared.json.ExactJson;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.message.Message;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** An import's body, and all that is read from it once it is accepted. */
public final class TranscriptsTarget implements Target {
  /** A conversation that was read can be imported as it is. */
  public static void requireImportable(List<Message> messages) {
    TranscriptImport.parse(
        Json.OWN.writeValueAsBytes(Map.of("externalId", "chat", "messages", messages)));
  }

  @Override
  public List<byte[]> seeds() {
    return Target.utf8(
        """
        {"externalId":7,"messages":[],"metadata":{"a":[1e2,-0,{"b":null}],"user_id":"é\\ud83d"}}""",
        """
        {"externalId":"c","startedAt":"2026-03-03 10:00:00.5+01","messages":[
        {"role":"User","timestamp":"2026-03-03T10:00:00Z","parts":[{"type":"text","content":"ann@example.com?"}]},
        {"role":"assistant","parts":[{"type":"tool_call","id":"1","name":"n","arguments":{"x":1.50}}]},
        {"role":"tool","parts":[{"type":"tool_call_response","id":"1","response":"[2025550143]"}]},
        {"role":"assistant","parts":[{"type":"text","content":"a"},{"type":"blob","content":[]}]}]}""",
        """
        {"externalId":"o","format":"openai","system":[{"type":"text","text":"ann@example.com"}],"messages":[
        {"role":"user","timestamp":1790000000.5,"content":[{"type":"image_url","image_url":{"url":"data:image/png;base64,AAAA"}}]},
        {"role":"assistant","content":null,"tool_calls":[{"id":"1","function":{"name":"n","arguments":"{\\"x\\":1.50}"}}]},
        {"role":"tool","tool_call_id":"1","content":"[1]"},{"type":"function_call","call_id":"2","name":"n","arguments":{}},
        {"role":"user","content":[{"type":"tool_result","tool_use_id":"2","is_error":true},{"type":"text","text":"q"}]}]}""");
  }

  @Override
  public void check(byte[] body) {
    TranscriptImport sent = TranscriptImport.parse(body);
    checkStored(sent);
    checkStored(sent.masked(MaskingTarget.masker()));
  }

  private static void checkStored(TranscriptImport stored) {
    byte[] json = stored.messages();
    JsonNode messages = ExactJson.stored(json);
    TranscriptOutline outline = new TranscriptOutline(json);
    assertThat(outline.size()).isEqualTo(messages.size());
    for (int i = 0; i < outline.size(); i++) {
      byte[] cut = Arrays.copyOfRange(json, outline.startByte(i), outline.endByte(i));
      assertThat(ExactJson.stored(cut)).isEqualTo(messages.get(i));
    }
    Passage passage = Passage.ofMessages(Passage.parseMessages(json));
    assertThat(Passage.ofTranscript(json)).containsAll(passage.split());
    assertThat(passage.split().stream().mapToLong(Passage::length).sum())
        .isEqualTo(passage.length());
    assertThat(Json.OWN.writeValueAsBytes(messages)).as("round trip").isEqualTo(json);
    if (stored.metadata() != null) {
      assertThat(ExactJson.stored(stored.metadata()).isObject()).isTrue();
    }
  }
}
