package dev.turnbook.quality.judges;

import static java.util.Objects.requireNonNull;

import dev.turnbook.query.conversation.FilterMatches;
import dev.turnbook.query.conversation.IndexedFilter;
import dev.turnbook.query.conversation.SnippetFinder;
import dev.turnbook.query.conversation.WindowReader;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ChatScores;
import dev.turnbook.query.readmodel.ReadModel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** What judging reads of conversations. */
@Component
record JudgedChats(ReadModel readModel, SnippetFinder snippets, WindowReader windows) {
  /** Those of the ids that are conversations and meet the judge's filter. */
  Map<String, ChatHeader> takenAmong(Judge judge, List<String> ids) {
    IndexedFilter filter = IndexedFilter.of(judge.workspace(), judge.schedule().conversations());
    FilterMatches matches = FilterMatches.among(readModel, snippets, filter, ids);
    Map<String, ChatHeader> taken = new HashMap<>();
    while (!ids.isEmpty() && matches.hasMore()) {
      matches
          .next((match, rows) -> match.header())
          .forEach(header -> taken.put(header.id(), header));
    }
    return taken;
  }

  boolean isProjected(String conversation, long version) {
    return readModel
        .read(rows -> rows.header(conversation))
        .filter(header -> header.version() >= version)
        .isPresent();
  }

  /** The version that the judge's verdict read, unless it has none or a stale one. */
  Optional<Long> judgedVersion(Judge judge, ChatHeader chat) {
    return readModel.read(rows -> ChatScores.of(chat, rows)).all().stream()
        .filter(score -> score.judge() != null && score.judge().id().equals(judge.id()))
        .map(score -> requireNonNull(score.judgedVersion()))
        .filter(version -> version >= chat.activity().version())
        .findAny();
  }

  Assessment assess(Judge judge, String conversation) {
    return Assessment.of(windows.all(judge.workspace(), conversation), judge.live().orElseThrow());
  }
}
