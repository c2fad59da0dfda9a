package dev.turnbook.reader.turn;

import dev.turnbook.reader.dialect.VoiceFacts;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a spoken turn beyond its words. The API serves this record as it is.
 *
 * @param confidence the lowest that speech recognition gave for the user's words
 * @param interrupted whether the user cut the agent off
 * @param timeToFirstAudioMs from the user's silence to the agent's voice
 * @param recordings links to audio; those of the whole voice call are on its first turn
 */
public record Voice(
    @Nullable Double confidence,
    boolean interrupted,
    @Nullable Long timeToFirstAudioMs,
    List<VoiceFacts.Recording> recordings) {
  static final Voice UNKNOWN = new Voice(null, false, null, List.of());

  static Voice of(List<VoiceFacts> voiceFacts) {
    return new Voice(
        voiceFacts.stream()
            .map(VoiceFacts::confidence)
            .filter(Objects::nonNull)
            .min(Comparator.naturalOrder())
            .orElse(null),
        voiceFacts.stream().anyMatch(VoiceFacts::interrupted),
        voiceFacts.stream()
            .map(VoiceFacts::firstAudioMs)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null),
        voiceFacts.stream().flatMap(facts -> facts.recordings().stream()).distinct().toList());
  }

  Voice with(List<VoiceFacts.Recording> more) {
    return new Voice(
        confidence,
        interrupted,
        timeToFirstAudioMs,
        Stream.concat(more.stream(), recordings.stream()).distinct().toList());
  }
}
