package dev.turnbook.reader.turn;

import static dev.turnbook.reader.story.Script.json;
import static dev.turnbook.reader.story.Script.quoted;
import static dev.turnbook.reader.story.Script.user;
import static dev.turnbook.reader.story.TestSpan.agent;
import static dev.turnbook.reader.story.TestSpan.model;
import static dev.turnbook.reader.story.TestSpan.tool;
import static dev.turnbook.reader.turn.Reading.turnOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.message.Part;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MediaTest {
  /** An image of 72 bytes, in base64. */
  private static final String PNG = "iVBORw0KGgo" + "A".repeat(85);

  private static Turn sending(String block) {
    return turnOf(
        model()
            .withJson(
                "gen_ai.input.messages",
                "[{'role':'user','content':[" + block.replace("PNG", PNG) + "]}]"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'type':'blob','modality':'image','mime_type':'image/png','content':'PNG'}",
        "{'type':'uri','modality':'image','uri':'data:image/png;base64,PNG'}",
        "{'type':'image_url','image_url':{'url':'data:image/png;base64,PNG'}}",
        "{'type':'input_image','image_url':'data:image/png;base64,PNG'}",
        "{'type':'image','source':{'type':'base64','media_type':'image/png','data':'PNG'}}",
        "{'inlineData':{'mimeType':'image/png','data':'PNG'}}",
        "{'type':'file','mediaType':'image/png','data':'PNG'}"
      })
  void inlineDataIsAPartWithoutTheBytes(String block) {
    Turn turn = sending(block);
    String blob = "{'type':'blob','modality':'image','mime_type':'image/png','size':72}";
    assertThat(json(Json.OWN.writeValueAsString(Turns.messages(turn))))
        .isEqualTo(json("[{'role':'user','parts':[" + blob + "]}]"));
    assertThat(turn.steps().get(0).input().toString())
        .contains("\"size\":72")
        .doesNotContain("iVBOR");
    assertThat(turn.flags()).isEmpty();
  }

  @Test
  void addressesAndUploadsAreReferences() {
    Turn turn =
        sending(
            "{'type':'image_url','image_url':{'url':'https://example.com/a.png'}},"
                + "{'type':'input_file','file_id':'file-1'},"
                + "{'type':'input_audio','input_audio':{'data':'AAAA','format':'wav'}}");
    assertThat(turn.user().parts())
        .containsExactly(
            new Part.Uri("image", null, "https://example.com/a.png"),
            new Part.File("document", null, "file-1"),
            new Part.Blob("audio", "audio/wav", 3));
  }

  @Test
  void dataInsideTextAndCutJsonBecomesANote() {
    Turn turn =
        turnOf(
            agent()
                .asked("See ![](data:image/png;base64," + PNG + ") here")
                .over(tool("draw").returning("{\"picture\": \"" + PNG)));
    assertThat(turn.user().text()).isEqualTo("See ![]([image/png, 72 bytes]) here");
    assertThat(turn.steps().get(0).output().asString())
        .isEqualTo("{\"picture\": \"[image/png, 72 bytes]");
  }

  @Test
  void aToolsOwnFieldsAndLongWordsAreLeftAlone() {
    String result = "{'type':'file','content':'hello','digest':'" + "ab".repeat(200) + "'}";
    assertThat(turnOf(tool("f").returning(quoted(result))).steps().get(0).output())
        .isEqualTo(json(result));
  }

  @Test
  void aPictureThatOnlyTheModelCallShowsJoinsTheRootsWords() {
    var picture = Map.of("type", "uri", "modality", "image", "uri", "file:sock.png");
    Turn turn = turnOf(agent().asked("q").over(model().given(user("q", picture))));
    assertThat(turn.user().parts())
        .containsExactly(new Part.Text("q"), new Part.Uri("image", null, "file:sock.png"));
  }
}
