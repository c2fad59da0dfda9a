package dev.turnbook.query.conversation;

import static dev.turnbook.infra.support.TestSpan.aSpan;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class VoiceTest {
  private final Api api = TestServer.shared().newWorkspace();

  @Test
  void turnsThatStartTogetherStayInSpeakingOrderWhicheverArrivesFirst() {
    TestSpan call = aSpan("elevenlabs.conversation").with("elevenlabs.conversation_id", "call");
    for (int index = 11; index >= 0; index--) {
      api.send(
          call.child("elevenlabs.recv.entry")
              .atMinute(0)
              .with("elevenlabs.turn.index", index)
              .with(
                  index % 2 == 0 ? "elevenlabs.user.text" : "elevenlabs.agent.text",
                  "line " + index)
              .with("elevenlabs.metric.convai_ttf_audio_since_silence_ms", 700));
    }
    api.send(call, aTurn("typed", "q", "a"));

    JsonNode read = api.read("call");
    assertThat(
            read.path("messages")
                .valueStream()
                .map(message -> message.at("/parts/0/content").asString()))
        .containsExactlyElementsOf(
            IntStream.range(0, 12).mapToObj(index -> "line " + index).toList());
    assertThat(read.at("/turns/0/voice/timeToFirstAudioMs").asInt()).isEqualTo(700);
    assertThat(api.read("typed").at("/turns/0").has("voice")).isFalse();
  }

  @Test
  void maskingCoversSpeechAndRecordingLinks() {
    api.call("PUT", "/masking", "{\"detect\":[\"email\"]}".getBytes(UTF_8)).ok();
    TestSpan call =
        aSpan("call")
            .with("session.id", "call")
            .with(
                "conversation.recording.stereo", "https://audio.example/1.wav?for=ann@example.com");
    api.send(call, call.child("stt").inScope("pipecat").with("transcript", "I am ann@example.com"));

    JsonNode read = api.read("call");
    assertThat(read.at("/turns/0/steps/0/output").asString()).startsWith("I am ");
    assertThat(read.at("/turns/0/voice/recordings/0/url").asString())
        .startsWith("https://audio.example/1.wav");
    assertThat(read.toString()).doesNotContain("ann@example.com");
  }
}
