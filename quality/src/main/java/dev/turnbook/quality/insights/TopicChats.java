package dev.turnbook.quality.insights;

import dev.turnbook.query.conversation.ConversationFilter;
import dev.turnbook.query.conversation.FilterMatches;
import dev.turnbook.query.conversation.FirstWords;
import dev.turnbook.query.conversation.IndexedFilter;
import dev.turnbook.query.conversation.SnippetFinder;
import dev.turnbook.query.figures.analytics.Analytics;
import dev.turnbook.query.figures.facts.Dimension;
import dev.turnbook.query.figures.facts.JudgeScores;
import dev.turnbook.query.figures.tally.FigureQuery;
import dev.turnbook.query.figures.tally.Grouping;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ChatRows;
import dev.turnbook.query.readmodel.ChatScores;
import dev.turnbook.query.readmodel.ReadModel;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Reads which topics a workspace has, and which conversations lack one. */
@Component
public record TopicChats(
    ReadModel readModel, SnippetFinder snippets, FirstWords firstWords, Analytics analytics) {
  private static final int MAX_LISTED = 10_000;

  /** A topic, and how many conversations have it. */
  public record Topic(String name, long conversations) {}

  /**
   * The lowest ids, in order, of {@code count} conversations. Ids are hashes, so any first few are
   * a random sample.
   */
  record Waiting(List<String> ids, long count) {}

  /** How a conversation began, as of a version or later. */
  record Opening(String conversation, long version, String words) {}

  /** The most frequent first. They are read from the conversations, and kept nowhere else. */
  public List<Topic> topics(String workspace) {
    FigureQuery withTopic =
        FigureQuery.parse(new RawParameters(Map.of("score", JudgeScores.TOPIC)));
    return analytics
        .analyse(workspace, new Grouping.ByDimension(Dimension.TOPIC), withTopic)
        .groups()
        .stream()
        .flatMap(
            group ->
                Stream.ofNullable(group.key())
                    .map(name -> new Topic(name, group.figures().conversations())))
        .sorted(Comparator.comparingLong(Topic::conversations).reversed())
        .toList();
  }

  Waiting waiting(String workspace, TopicRun run, String afterId) {
    FilterMatches matches =
        FilterMatches.all(
            readModel,
            snippets,
            IndexedFilter.of(
                workspace, ConversationFilter.ALL.startedWithin(run.from(), run.to())));
    NavigableSet<String> lowest = new TreeSet<>();
    long count = 0;
    while (matches.hasMore()) {
      for (Optional<String> id :
          matches.next((match, rows) -> idIfWaiting(match.header(), rows, afterId))) {
        if (id.isPresent()) {
          count++;
          lowest.add(id.get());
        }
        if (lowest.size() > MAX_LISTED) {
          lowest.pollLast();
        }
      }
    }
    return new Waiting(List.copyOf(lowest), count);
  }

  /** Conversations without words are left out. */
  List<Opening> openings(List<String> ids) {
    List<ChatHeader> headers = readModel.read(rows -> rows.headersOf(ids));
    Map<String, String> words = firstWords.of(ids);
    return headers.stream()
        .flatMap(
            chat ->
                Stream.ofNullable(words.get(chat.id()))
                    .map(first -> new Opening(chat.id(), chat.version(), first)))
        .toList();
  }

  private static Optional<String> idIfWaiting(ChatHeader header, ChatRows rows, String afterId) {
    return Optional.of(header.id())
        .filter(
            id ->
                id.compareTo(afterId) > 0
                    && JudgeScores.topicOf(ChatScores.of(header, rows).all()).isEmpty());
  }
}
