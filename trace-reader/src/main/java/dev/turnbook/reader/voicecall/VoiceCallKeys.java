package dev.turnbook.reader.voicecall;

/**
 * The attribute keys of the spans that a voice call is written as. They are stored, so must not
 * change.
 */
public final class VoiceCallKeys {
  public static final String PREFIX = "turnbook.call.";

  /** On the root alone. */
  public static final String ID = PREFIX + "id";

  /** An entry's place in the transcript. */
  public static final String POSITION = PREFIX + "position";

  public static final String USER_TEXT = PREFIX + "user.text";
  public static final String AGENT_TEXT = PREFIX + "agent.text";
  public static final String BACKCHANNEL = PREFIX + "backchannel";
  public static final String INTERRUPTED = PREFIX + "interrupted";
  public static final String FIRST_AUDIO_MS = PREFIX + "first_audio_ms";
  public static final String MODEL_MS = PREFIX + "model_ms";
  public static final String SPEECH_MS = PREFIX + "speech_ms";
  public static final String TYPED = PREFIX + "typed";

  /** ElevenLabs' account of a knowledge base search, as JSON. */
  public static final String RETRIEVAL = PREFIX + "retrieval";

  public static final String END_REASON = PREFIX + "end_reason";

  /** In US dollars, for the whole call. */
  public static final String COST = PREFIX + "cost";

  /** Followed by the recording's label. */
  public static final String RECORDING = PREFIX + "recording.";

  private VoiceCallKeys() {}
}
