package dev.turnbook.query.conversation;

import static java.util.Objects.requireNonNull;

import dev.turnbook.query.paging.Page;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.query.paging.Paging;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ChatRows;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Lists a conversation's turns a page at a time, just as the whole conversation shows them. */
@Component
record TurnPages(WindowReader windows) {
  private static final Pattern CURSOR = Pattern.compile("(\\S+) (\\d{1,9}) (\\w+)");

  /** Where a page begins, and how many built messages came before. The first has no layout. */
  private record Place(WindowAnchor anchor, int messages, @Nullable String layout) {
    static Place parse(MatchResult groups) {
      return new Place(
          WindowAnchor.parse(groups.group(1)), Integer.parseInt(groups.group(2)), groups.group(3));
    }
  }

  Page<Detail.ShownTurn> list(String workspace, String id, PageRequest request, Detail detail) {
    Paging paging = new Paging("turns", request);
    Place start =
        paging.after(CURSOR).map(Place::parse).orElse(new Place(WindowAnchor.FIRST, 0, null));
    return windows.current(
        workspace, id, (header, rows) -> page(header, rows, start, paging, detail));
  }

  /**
   * An imported conversation also has entries without a turn, so a page may take several windows.
   */
  private Page<Detail.ShownTurn> page(
      ChatHeader header, ChatRows rows, Place start, Paging paging, Detail detail) {
    List<Window.Entry> turns = new ArrayList<>();
    int messages = start.messages;
    for (WindowAnchor anchor = start.anchor; ; ) {
      Window window = windows.window(header, rows, anchor, paging.rowsToFetch(), messages);
      if (start.layout != null) {
        window = window.continuing(start.layout);
      }
      for (Window.Entry turn : window.turns()) {
        if (turns.size() == paging.limit()) {
          String next = turn.cursor() + ' ' + messages + ' ' + window.layout();
          return new Page<>(detail.of(turns), paging.cursor(next));
        }
        turns.add(turn);
        messages += requireNonNull(turn.outline()).messageIndexes().size();
      }
      if (window.later() == null) {
        return new Page<>(detail.of(turns), null);
      }
      anchor = WindowAnchor.parse(window.later());
    }
  }
}
