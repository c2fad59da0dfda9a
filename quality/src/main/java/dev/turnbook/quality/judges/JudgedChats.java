package dev.turnbook.quality.judges;

import static java.util.Objects.requireNonNull;

import dev.turnbook.command.conversation.WriteVisibility;
import dev.turnbook.query.conversation.FilterMatches;
import dev.turnbook.query.conversation.IndexedFilter;
import dev.turnbook.query.conversation.SnippetFinder;
import dev.turnbook.query.conversation.WindowReader;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ChatScores;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.shared.score.Score;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** What judging reads of conversations. */
@Component
record JudgedChats(
    ReadModel readModel, SnippetFinder snippets, WindowReader windows, WriteVisibility visibility) {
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

  /** Projects the conversation first, so that nothing is sent that has just been deleted. */
  boolean isProjected(String conversation, long version) {
    visibility.makeVisible(conversation);
    return readModel
        .read(rows -> rows.header(conversation))
        .filter(header -> header.version() >= version)
        .isPresent();
  }

  /** The version that the judge's verdict read, unless it has none or a stale one. */
  Optional<Long> judgedVersion(Judge judge, ChatHeader chat) {
    return verdicts(judge, chat)
        .map(score -> requireNonNull(score.judgedVersion()))
        .filter(version -> version >= chat.activity().version())
        .findAny();
  }

  /** The chance with which the conversation was sampled for its verdict; 0 without one. */
  double earlierProbability(Judge judge, ChatHeader chat) {
    return verdicts(judge, chat)
        .mapToDouble(score -> requireNonNull(score.judge()).probability())
        .max()
        .orElse(0);
  }

  private Stream<Score> verdicts(Judge judge, ChatHeader chat) {
    return readModel.read(rows -> ChatScores.of(chat, rows)).all().stream()
        .filter(score -> score.judge() != null && score.judge().id().equals(judge.id()));
  }

  Assessment assess(Judge judge, String conversation) {
    return Assessment.of(windows.all(judge.workspace(), conversation), judge.live().orElseThrow());
  }
}
