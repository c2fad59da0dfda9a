/**
 * Turns the voice calls that ElevenLabs, Vapi and Retell report in their own JSON into OTLP spans.
 * Each platform's class makes a {@link VoiceCall}, and {@link VoiceCallSpans} writes that.
 */
@NullMarked
package dev.turnbook.reader.voicecall;

import org.jspecify.annotations.NullMarked;
