package dev.turnbook.query.projection;

import dev.turnbook.query.projection.matching.ExchangeFingerprints;
import dev.turnbook.query.projection.matching.TranscriptOutline;
import dev.turnbook.query.projection.matching.TurnMatcher;
import dev.turnbook.query.readmodel.ChatDocument;
import dev.turnbook.query.readmodel.ChatEditor;
import dev.turnbook.query.readmodel.LabelUse;
import dev.turnbook.query.readmodel.LayoutEntry;
import dev.turnbook.query.readmodel.TraceRow;
import dev.turnbook.query.readmodel.TurnSummary;
import dev.turnbook.reader.turn.TurnLink;
import java.time.Instant;
import java.util.List;

/** Joins all of a chat's fragments into turns, and lays them out beside its transcript. */
final class TurnAlignment {
  private TurnAlignment() {}

  /** Saves the layout, and returns the summary that takes the place of {@code before}. */
  static TurnSummary run(
      ChatEditor rows, String conversation, boolean imported, TurnSummary before) {
    List<TraceRow> traces =
        rows.traces(conversation).stream().filter(trace -> !trace.turns().isEmpty()).toList();
    List<TurnFragment> fragments = TurnFragment.of(traces);
    List<List<TurnFragment>> turns = TurnLink.group(fragments, TurnFragment::link);
    List<LayoutEntry> layout = List.of();
    if (imported) {
      var transcript =
          new TranscriptOutline(rows.document(conversation, ChatDocument.MESSAGES).orElseThrow());
      List<ExchangeFingerprints> words = turns.stream().map(TurnFragment::wordsOf).toList();
      layout = ReadingOrder.of(turns, TurnMatcher.match(words, transcript), transcript);
    }
    if (imported || before.entries() > 0) {
      ReadingOrder.save(rows, conversation, layout);
    }
    return new TurnSummary(
        turns.size(),
        turns.stream().anyMatch(turn -> turn.get(turn.size() - 1).failed()),
        layout.stream().anyMatch(LayoutEntry::differs),
        layout.size(),
        fragments.isEmpty() ? null : Instant.EPOCH.plusNanos(fragments.get(0).key().startNanos()),
        LabelUse.distinct(traces.stream().map(LabelUse::of).flatMap(List::stream).toList()));
  }
}
