package dev.turnbook.reader.dialect;

import dev.turnbook.reader.shape.Utterance;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a span of a voice call says beyond what {@link Dialect} asks. A voice dialect implements
 * both. Null means that the span does not say.
 */
public interface VoiceFacts {
  /** What a span's words are to its turn. */
  enum Cue {
    /** The caller's words, as recognised. */
    HEARD,
    /** Recognised, but no message: a guess that was revised, or an "uh-huh". */
    OVERHEARD,
    /** The agent's words, as synthesised. */
    SPOKEN,
    /** Synthesised, while a {@link #REPLY} tells whether the caller got to hear it. */
    PREPARED,
    /** The agent's words, on a span around the work that produced them. */
    REPLY
  }

  /** A link to audio. Turnbook never fetches it. */
  record Recording(String label, String url) {}

  /**
   * A knowledge base search that has no span of its own, and is reported on the span of what was
   * said.
   */
  record Retrieval(String query, JsonNode found, long ms) {}

  default @Nullable Cue cue() {
    return null;
  }

  default @Nullable String words() {
    return null;
  }

  /** The span's place in speaking order among its siblings, where times cannot tell it. */
  default @Nullable Long position() {
    return null;
  }

  default @Nullable Double confidence() {
    return null;
  }

  /** Whether the caller cut the agent off. */
  default boolean interrupted() {
    return false;
  }

  /** The time from the caller's silence to the agent's voice. */
  default @Nullable Long firstAudioMs() {
    return null;
  }

  /** How long the model took, where the span's own times do not tell. */
  default @Nullable Long modelMs() {
    return null;
  }

  /** How long recognition or synthesis took, where the span's own times do not tell. */
  default @Nullable Long speechMs() {
    return null;
  }

  /** The length of the audio that was recognised or synthesised. */
  default @Nullable Long audioMs() {
    return null;
  }

  /** How many characters were synthesised, which a sender may report without the text. */
  default @Nullable Long spokenCharacters() {
    return null;
  }

  /** Whether a model heard or spoke audio itself, with no step between. */
  default boolean isSpeechToSpeech() {
    return false;
  }

  /** Whether a model's input may have the app's request for a greeting in the user's role. */
  default boolean mayHoldGreetingPrompt() {
    return false;
  }

  default @Nullable Retrieval retrieval() {
    return null;
  }

  /** Whether the platform says that this was a text chat. */
  default boolean isTyped() {
    return false;
  }

  /** Whether an error status on the span means that something failed. */
  default boolean trustsStatus() {
    return true;
  }

  /** What the whole voice call cost, its model calls included. */
  default @Nullable BigDecimal voiceCallCost() {
    return null;
  }

  default List<Recording> recordings() {
    return List.of();
  }

  /** The whole voice call's messages, where one span holds them. */
  default List<Utterance> transcript() {
    return List.of();
  }
}
