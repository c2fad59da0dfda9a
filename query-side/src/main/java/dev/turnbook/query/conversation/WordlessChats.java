package dev.turnbook.query.conversation;

import static java.util.Objects.requireNonNull;

import dev.turnbook.query.figures.facts.Standing;
import dev.turnbook.query.paging.Page;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.query.paging.Paging;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.Facets;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.query.readmodel.TraceRow;
import dev.turnbook.query.readmodel.TraceRows;
import dev.turnbook.query.readmodel.TurnOutline;
import dev.turnbook.shared.identity.Disclosing;
import dev.turnbook.shared.identity.Disclosure;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** Finds the chats that are no conversation because none of their turns has words. */
@Component
public record WordlessChats(ReadModel readModel, SnippetFinder snippets) {
  /** Tests share the facet and may be many, so a page ends early after this many chats. */
  private static final int MAX_EXAMINED = 1000;

  /**
   * Ranks traces by what they explain: a flag shows that messages were cut, and a model call that
   * they were not captured. Among equals the latest wins.
   */
  private static final Comparator<TraceRow> BY_EVIDENCE =
      Comparator.comparing((TraceRow trace) -> anyTurn(trace, TurnOutline::flagged))
          .thenComparing(trace -> anyTurn(trace, TurnOutline::callsModel))
          .thenComparing(trace -> trace.turns().get(0).startedAt());

  /** {@code traceId} is of the trace that best shows why it has no words. */
  public record Wordless(
      String id, String externalId, Instant startedAt, long turns, String traceId)
      implements Disclosing {

    @Override
    public void disclose(Disclosure disclosure) {
      disclosure.conversation(id);
    }
  }

  private record Examined(ChatHeader header, Optional<Wordless> wordless) {}

  /** Newest first. A page may be short, or empty, although more follow. */
  public Page<Wordless> list(String workspace, PageRequest request) {
    Paging paging = new Paging("wordless", request);
    FilterMatches matches =
        FilterMatches.after(
            readModel,
            snippets,
            IndexedFilter.of(workspace, new Facets(workspace).unlisted(), ConversationFilter.ALL),
            ConversationQueries.position(paging));
    List<Wordless> found = new ArrayList<>();
    String last = "";
    int examined = 0;
    while (matches.hasMore()) {
      for (Examined chat : matches.next((match, rows) -> examine(match.header(), rows))) {
        if (++examined > MAX_EXAMINED
            || (found.size() == paging.limit() && chat.wordless.isPresent())) {
          return new Page<>(found, paging.cursor(last));
        }
        chat.wordless.ifPresent(found::add);
        last = chat.header.position().cursorKey();
      }
    }
    return new Page<>(found, null);
  }

  /** Tests are passed over, as are chats whose expired traces no longer tell if they had words. */
  private static Examined examine(ChatHeader header, TraceRows rows) {
    if (header.figures().standing() != Standing.WORDLESS) {
      return new Examined(header, Optional.empty());
    }
    return new Examined(
        header,
        rows.traces(header.id()).stream()
            .filter(trace -> !trace.turns().isEmpty())
            .max(BY_EVIDENCE)
            .map(
                trace ->
                    new Wordless(
                        header.id(),
                        requireNonNull(header.externalId()),
                        header.startedAt(),
                        header.turnSummary().turns(),
                        trace.traceId())));
  }

  private static boolean anyTurn(TraceRow trace, Predicate<TurnOutline> test) {
    return trace.turns().stream().anyMatch(test);
  }
}
