package dev.turnbook.query.readmodel;

import dev.turnbook.reader.turn.BackgroundWork;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A chat's background work, earliest first, which is stored as {@link ChatDocument#BACKGROUND}. */
public final class BackgroundList {
  private static final Comparator<BackgroundWork> ORDER =
      Comparator.comparing(BackgroundWork::startedAt).thenComparing(BackgroundWork::traceId);

  private BackgroundList() {}

  public static List<BackgroundWork> read(DocumentRows rows, String conversation) {
    return rows.document(conversation, ChatDocument.BACKGROUND)
        .map(json -> List.of(RowJson.read(json, BackgroundWork[].class)))
        .orElse(List.of());
  }

  /** Replaces these traces' entries. An empty value says that a trace is no background work. */
  public static void update(
      DocumentRows.Editor rows,
      String conversation,
      Map<String, Optional<BackgroundWork>> byTrace) {
    List<BackgroundWork> before = read(rows, conversation);
    List<BackgroundWork> now =
        Stream.concat(
                before.stream().filter(work -> !byTrace.containsKey(work.traceId())),
                byTrace.values().stream().flatMap(Optional::stream))
            .sorted(ORDER)
            .toList();
    if (!now.equals(before)) {
      rows.saveDocument(conversation, ChatDocument.BACKGROUND, RowJson.write(now));
    }
  }
}
