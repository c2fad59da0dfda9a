package dev.turnbook.query.figures.sums;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Longs;
import dev.turnbook.query.figures.facts.Series;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.query.readmodel.RowJson;
import dev.turnbook.query.readmodel.SumRows;
import dev.turnbook.shared.payload.Sha256;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Folds pending sums into the stored ones. That is a short update of its own, because every chat
 * adds to the same few rows, and nodes that project side by side would otherwise always collide.
 */
public final class SumFolder {
  private static final int PENDING_PER_UPDATE = 64;

  private SumFolder() {}

  public static void foldAll(ReadModel readModel) {
    var more = new AtomicBoolean(true);
    while (more.get()) {
      readModel.update(rows -> more.set(foldSome(rows)));
    }
  }

  /** Says whether more may be pending. */
  private static boolean foldSome(SumRows.Editor rows) {
    List<byte[]> taken = rows.takePendingSums(PENDING_PER_UPDATE);
    Map<SumRows.Key, Cell> cells = new LinkedHashMap<>();
    for (byte[] json : taken) {
      PendingSums pending = RowJson.read(json, PendingSums.class);
      for (Cell change : pending.cells()) {
        Series series = change.series();
        long keyHash = Longs.fromByteArray(Sha256.of(series.key().getBytes(UTF_8)));
        for (Resolution resolution : Resolution.values()) {
          long start = resolution.start(change.slot());
          var key =
              new SumRows.Key(
                  pending.workspace(), resolution.shelfOf(series.dimension()), start, keyHash);
          cells
              .computeIfAbsent(key, absent -> new Cell(series, start, Sums.empty()))
              .sums()
              .addAll(change.sums());
        }
      }
    }
    Map<SumRows.Key, byte[]> stored = rows.sums(cells.keySet());
    cells.forEach(
        (key, cell) -> {
          byte[] json = stored.get(key);
          if (json != null) {
            cell.sums().addAll(RowJson.read(json, Cell.class).sums());
          }
          // A period never begins inside a cell, so a return within the cell counts for nothing.
          cell.sums().returning().dropFrom(cell.slot());
          rows.saveSum(key, cell.sums().isEmpty() ? null : RowJson.write(cell));
        });
    return taken.size() >= PENDING_PER_UPDATE;
  }
}
