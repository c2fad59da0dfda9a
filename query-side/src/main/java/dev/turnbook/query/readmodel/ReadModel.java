package dev.turnbook.query.readmodel;

import dev.turnbook.shared.failure.Failures;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The store that reads are served from. It can be rebuilt from the event log at any time. While it
 * is out, its methods throw what {@link Failures#isOutage} knows. Ids of conversations and traces
 * are lower-case hex.
 */
public interface ReadModel {
  /** The generation that a new database begins with. */
  String FIRST = "first";

  /** Reads from one snapshot. */
  <T> T read(Function<Rows, T> reading);

  /**
   * Makes all of the changes or none. Where another update of the same conversation comes between,
   * {@code changes} is run again.
   */
  void update(Consumer<RowEditor> changes);

  /** A snapshot with every kind of row. Code that reads one kind takes that kind's interface. */
  interface Rows
      extends ChatRows,
          HeaderIndex,
          StoredTurnRows,
          SearchRows,
          TestRows,
          HistoryRows,
          TotalsRows,
          SetAsideRows,
          ProgressRows,
          LogBlockRows,
          SumRows,
          MomentRows,
          OccurrenceRows {}

  /** A transaction that can change every kind of row. Reads see the changes made so far. */
  interface RowEditor
      extends Rows,
          ChatEditor,
          HistoryRows.Editor,
          TotalsRows.Editor,
          SetAsideRows.Editor,
          ProgressRows.Editor,
          LogBlockRows.Editor,
          SumRows.Editor,
          MomentRows.Editor,
          OccurrenceRows.Editor {}
}
