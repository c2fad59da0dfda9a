package dev.turnbook.query.readmodel;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.query.figures.facts.FactSummary;
import dev.turnbook.query.signals.SignalSummary;
import dev.turnbook.reader.label.Label;
import dev.turnbook.shared.event.Transcript;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the read model knows of a chat without loading its turns. Every chat has one, whether it is
 * a conversation or not.
 *
 * @param externalId absent once erased, and on the chat of a test's nameless traces
 * @param source absent while the chat is no conversation
 * @param periods the versions at which it was a conversation
 * @param version of the last event that is projected
 * @param transcript the import in force
 * @param imports how often it was imported since it was last erased, with or without a change
 * @param tests how many tests it is in
 * @param scored whether it has {@link ChatScores}, for scores or for comments
 * @param labels the import's value of each, else that of the earliest trace
 * @param facets what lists find it by; {@link Facets#unlisted} ones or none while it is no
 *     conversation
 */
public record ChatHeader(
    String id,
    String workspace,
    @Nullable String externalId,
    @Nullable MessageSource source,
    boolean erased,
    ConversationPeriods periods,
    long version,
    Instant updatedAt,
    Activity activity,
    @Nullable Transcript transcript,
    boolean transcriptExpired,
    long imports,
    int tests,
    TraceSums sums,
    TurnSummary turnSummary,
    FactSummary figures,
    SignalSummary signals,
    boolean scored,
    Map<Label, String> labels,
    List<String> facets) {

  public Instant startedAt() {
    return transcript != null
        ? transcript.startedAt()
        : requireNonNullElse(turnSummary.firstTurnAt(), updatedAt);
  }

  public ListPosition position() {
    return new ListPosition(ListPosition.micros(startedAt()), id);
  }

  /** What this chat adds to its workspace's totals. */
  public WorkspaceTotals totals() {
    return source == null
        ? new WorkspaceTotals(0, 0, externalId == null ? 0 : sums.spans())
        : new WorkspaceTotals(1, turnSummary.turns(), sums.spans());
  }

  /** Whether the chat shows imported messages, and not those of its turns. */
  public boolean showsTranscript() {
    return transcript != null && !transcriptExpired;
  }
}
