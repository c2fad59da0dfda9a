package dev.turnbook.query.figures.sums;

import dev.turnbook.query.figures.facts.Dimension;
import dev.turnbook.query.figures.facts.TimeRange;
import dev.turnbook.query.figures.facts.TimeSlots;
import dev.turnbook.query.readmodel.RowJson;
import dev.turnbook.query.readmodel.SumRows;
import java.util.List;
import java.util.function.Consumer;

/** Reads the stored sums of a period. */
public final class StoredSums {
  private final SumRows rows;
  private final String workspace;
  private final long fromSlot;
  private final long toSlot;
  private final List<Cell> pending;

  /** The period must be of whole slots. */
  public StoredSums(SumRows rows, String workspace, TimeRange period) {
    this.rows = rows;
    this.workspace = workspace;
    fromSlot = TimeSlots.of(period.fromMillis());
    toSlot = TimeSlots.of(period.toMillis());
    pending =
        rows.pendingSums(workspace).stream()
            .flatMap(packed -> RowJson.read(packed, PendingSums.class).cells().stream())
            .filter(cell -> cell.slot() >= fromSlot && cell.slot() < toSlot)
            .toList();
  }

  /** Gives cells that add up to the period, none longer than {@code coarsest}, latest first. */
  public void forEach(Dimension dimension, Resolution coarsest, Consumer<Cell> reader) {
    pending.stream().filter(cell -> cell.series().dimension() == dimension).forEach(reader);
    read(dimension, coarsest, fromSlot, toSlot, reader);
  }

  /** Takes the middle of a stretch at this resolution, and its two ends at finer ones. */
  private void read(
      Dimension dimension, Resolution resolution, long from, long to, Consumer<Cell> reader) {
    long middleFrom = resolution.startFrom(from);
    long middleTo = resolution.start(to);
    if (middleFrom >= middleTo) {
      if (from < to) {
        read(dimension, resolution.finer(), from, to, reader);
      }
      return;
    }
    read(dimension, resolution, middleTo, to, reader);
    rows.forEachSum(
        workspace,
        resolution.shelfOf(dimension),
        middleFrom,
        middleTo,
        json -> reader.accept(RowJson.read(json, Cell.class)));
    read(dimension, resolution, from, middleFrom, reader);
  }
}
