package dev.turnbook.query.conversation;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import dev.turnbook.query.conversation.search.SearchQuery;
import dev.turnbook.query.figures.facts.FailureCause;
import dev.turnbook.query.figures.facts.JudgeScores;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ChatRows;
import dev.turnbook.query.readmodel.ChatScores;
import dev.turnbook.query.readmodel.ChatSignals;
import dev.turnbook.query.signals.SignalKind;
import dev.turnbook.shared.score.Evidence;
import dev.turnbook.shared.score.Score;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.function.IntBinaryOperator;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Opens a conversation at a turn, a problem or a hit, and numbers what it shows. */
@Component
public final class PlaceReader {
  /** The entries that are shown before the target. */
  private static final int CONTEXT = 2;

  /** The outline of a conversation with no more entries than this is read with every window. */
  private static final int SHORT_CHAT = 50;

  private static final int NONE = -1;

  private final WindowReader windows;
  private final StepValues values;
  private final PlaceCache cache;

  PlaceReader(WindowReader windows, StepValues values, PlaceCache cache) {
    this.windows = windows;
    this.values = values;
    this.cache = cache;
  }

  public PlacedWindow read(String workspace, String id, PlaceRequest request) {
    Long version = request.version();
    return version == null
        ? windows.current(
            workspace,
            id,
            (header, rows) -> new Reading(header, rows, request, cache.of(header)).window())
        : windows.atVersion(
            workspace,
            id,
            version,
            (header, rows) -> new Reading(header, rows, request, cache.none(header)).window());
  }

  /** One request on one snapshot. Entries go by their index in the layout. */
  private final class Reading {
    private final PlaceRequest request;
    private final PlaceCache.Answers answers;
    private final ChatLayout layout;
    private final LaidOutChat chat;
    private final ChatProblems problems;
    private final ChatSearch search;
    private final Supplier<ChatSearch.Hits> hits = Suppliers.memoize(this::readHits);
    private boolean wrapped;

    Reading(ChatHeader header, ChatRows rows, PlaceRequest request, PlaceCache.Answers answers) {
      this.request = request;
      this.answers = answers;
      layout = answers.get("layout", ChatLayout.class, () -> ChatLayout.read(header, rows));
      chat = new LaidOutChat(header, rows, layout);
      problems = new ChatProblems(chat);
      search = new ChatSearch(chat, SearchQuery.parse(header.workspace(), request.find()), values);
    }

    PlacedWindow window() {
      int target = indexOf(request.place());
      Window window = windows.window(chat.header(), chat.rows(), anchor(target), request.size(), 0);
      int first = window.entries().isEmpty() ? 0 : layout.indexOf(window.entries().get(0));
      boolean hasProblems = ChatProblems.anyIn(chat.header());
      return new PlacedWindow(
          window,
          layout.numbers().subList(first, first + window.entries().size()),
          IntStream.range(0, window.entries().size())
              .mapToObj(i -> firstMessage(first + i, window.entries().get(i)))
              .toList(),
          layout.turns(),
          target == NONE ? null : layout.numbers().get(target),
          wrapped && target != NONE,
          request.find().isEmpty() ? null : hitsAround(target),
          hasProblems,
          hasProblems && (request.outlineFrom() != null || layout.size() <= SHORT_CHAT)
              ? outline(requireNonNullElse(request.outlineFrom(), 0))
              : null);
    }

    /** Built messages are numbered from the window's first. */
    private int firstMessage(int index, Window.Entry entry) {
      return layout.imported()
          ? layout.entries().get(index).firstMessage()
          : requireNonNull(entry.outline()).messageIndexes().stream().findFirst().orElse(0);
    }

    /** Near the end, a window begins earlier so that it is full. */
    private WindowAnchor anchor(int target) {
      if (request.anchor() != null || target == NONE) {
        return requireNonNullElse(request.anchor(), WindowAnchor.LATEST);
      }
      int from = target - Math.min(CONTEXT, request.size() - 1);
      return layout.from(Math.max(0, Math.min(from, layout.size() - request.size())));
    }

    private int indexOf(Place place) {
      if (place instanceof Place.Numbered numbered) {
        return layout.indexOf(numbered.number());
      }
      if (place instanceof Place.AtMessage message) {
        return indexOfMessage(message.index());
      }
      if (place instanceof Place.Traced traced) {
        return WindowReader.keyOf(chat.header(), chat.rows(), traced.trace())
            .map(layout::indexOf)
            .orElse(NONE);
      }
      if (place instanceof Place.Troubled troubled) {
        return nearest(troubled.start(), withProblem(troubled.kinds()));
      }
      if (place instanceof Place.Failure failure) {
        return nearest(failure.start(), withFailure(failure.id()));
      }
      if (place instanceof Place.Signalled signalled) {
        return nearest(signalled.start(), withSignal(signalled.kinds()));
      }
      if (place instanceof Place.Caused caused) {
        return nearest(caused.start(), preferring(caused.atMillis(), withCause(caused.ids())));
      }
      if (place instanceof Place.Hit hit) {
        return nearest(
            hit.start(), (index, direction) -> search.next(hits.get(), index, direction));
      }
      return NONE;
    }

    /** Only the turns themselves tell how many messages they were built into. */
    private int indexOfMessage(long index) {
      if (layout.imported()) {
        return Iterables.indexOf(
            layout.entries(),
            entry ->
                entry.firstMessage() <= index && index < entry.firstMessage() + entry.messages());
      }
      long messages = 0;
      for (int from = 0; index >= 0 && from < layout.size(); from += SHORT_CHAT) {
        for (Window.Entry entry :
            windows
                .window(chat.header(), chat.rows(), layout.from(from), SHORT_CHAT, 0)
                .entries()) {
          messages += requireNonNull(entry.outline()).messageIndexes().size();
          if (index < messages) {
            return layout.indexOf(entry);
          }
        }
      }
      return NONE;
    }

    /** The entry of a verdict's first evidence that has a place, or else the last entry. */
    private int indexOfVerdict(Score verdict) {
      return requireNonNullElse(verdict.evidence(), List.<Evidence>of()).stream()
          .mapToInt(this::indexOfEvidence)
          .filter(index -> index != NONE)
          .findFirst()
          .orElse(layout.size() - 1);
    }

    private int indexOfEvidence(Evidence evidence) {
      Integer message = evidence.messageIndex();
      String traceId = evidence.traceId();
      if (message != null) {
        return indexOfMessage(message);
      }
      return traceId == null
          ? NONE
          : indexOf(new Place.Traced(WindowAnchor.at(traceId, evidence.spanId())));
    }

    /** The list's filter for failed steps also finds a turn that failed outside its steps. */
    private BitSet withProblem(Set<TurnProblem.Kind> kinds) {
      BitSet found = entriesWith("problems " + new TreeSet<>(kinds), kinds, problem -> true);
      return found.isEmpty() && kinds.contains(TurnProblem.Kind.FAILED_STEP)
          ? withProblem(Set.of(TurnProblem.Kind.FAILED_TURN))
          : found;
    }

    private BitSet withFailure(String id) {
      return entriesCaused("failure " + id, cause -> cause.hasId(id));
    }

    private BitSet withCause(List<String> ids) {
      BitSet found = new BitSet();
      found.or(entriesCaused("causes " + ids, cause -> ids.contains(cause.id())));
      JudgeScores.failingOf(ChatScores.of(chat.header(), chat.rows()).all(), ids).stream()
          .mapToInt(this::indexOfVerdict)
          .filter(index -> index != NONE)
          .forEach(found::set);
      return found;
    }

    private BitSet withSignal(Set<SignalKind> kinds) {
      return entriesWith(
          "signals " + new TreeSet<>(kinds),
          Set.of(TurnProblem.Kind.SIGNAL),
          problem -> kinds.contains(problem.signal()));
    }

    /** Each cause is tested once, since its id is a hash. */
    private BitSet entriesCaused(String question, Predicate<FailureCause> test) {
      Map<FailureCause, Boolean> tested = new HashMap<>();
      return entriesWith(
          question,
          EnumSet.allOf(TurnProblem.Kind.class),
          problem ->
              problem.cause() != null && tested.computeIfAbsent(problem.cause(), test::test));
    }

    /**
     * Those of the entries that began at a time, or all if none did. Of an entry without a trace,
     * only its signals know the time.
     */
    private BitSet preferring(@Nullable Long atMillis, BitSet entries) {
      if (atMillis == null) {
        return entries;
      }
      ListMultimap<Integer, ChatSignals.Placed> signals = EntrySignals.of(chat);
      BitSet then = new BitSet();
      entries.stream()
          .filter(
              index ->
                  signals.get(index).stream().anyMatch(placed -> placed.atMillis() == atMillis)
                      || layout.entries().get(index).fragments().stream()
                          .anyMatch(
                              key -> TimeUnit.NANOSECONDS.toMillis(key.startNanos()) == atMillis))
          .forEach(then::set);
      return then.isEmpty() ? entries : then;
    }

    private BitSet entriesWith(
        String question, Set<TurnProblem.Kind> kinds, Predicate<TurnProblem> test) {
      return answers.get(
          question,
          BitSet.class,
          () -> {
            BitSet found = new BitSet();
            problems
                .of(kinds)
                .forEach((index, all) -> found.set(index, all.stream().anyMatch(test)));
            return found;
          });
    }

    private int nearest(Place.Start start, BitSet among) {
      return nearest(
          start,
          (index, direction) ->
              direction > 0 ? among.nextSetBit(index + 1) : among.previousSetBit(index - 1));
    }

    /** {@code next} takes an index and a direction, as {@link ChatSearch#next} does. */
    private int nearest(Place.Start start, IntBinaryOperator next) {
      int direction = start.backwards() ? -1 : 1;
      int beyond = start.beyond() == null ? NONE : layout.indexOf(start.beyond());
      if (beyond != NONE) {
        int found = next.applyAsInt(beyond, direction);
        if (found != NONE) {
          return found;
        }
        wrapped = true;
      }
      return next.applyAsInt(start.backwards() ? layout.size() : -1, direction);
    }

    private ChatSearch.Hits readHits() {
      String question = "hits " + search.search().phrases();
      ChatSearch.Hits known = answers.get(question, ChatSearch.Hits.class, search::start);
      return request.countsHits() ? answers.put(question, search.counted(known)) : known;
    }

    private PlacedWindow.Hits hitsAround(int target) {
      BitSet found = hits.get().found();
      boolean counted = hits.get().unchecked().isEmpty();
      return new PlacedWindow.Hits(
          search.search().phrases(),
          counted ? found.cardinality() : null,
          counted && target != NONE && found.get(target)
              ? found.get(0, target).cardinality() + 1
              : 0,
          hits.get().partial(),
          SnippetFinder.ofId(search.search(), chat.header()).isPresent());
    }

    private PlacedWindow.Outline outline(int from) {
      SortedMap<Integer, List<TurnProblem>> all =
          problems.of(EnumSet.allOf(TurnProblem.Kind.class));
      return new PlacedWindow.Outline(
          all.entrySet().stream()
              .skip(from)
              .limit(PlacedWindow.Outline.SIZE)
              .map(entry -> line(entry.getKey(), entry.getValue()))
              .toList(),
          from,
          all.size());
    }

    private PlacedWindow.Line line(int index, List<TurnProblem> ofEntry) {
      return new PlacedWindow.Line(
          layout.numbers().get(index),
          problems.worded(index, ofEntry.get(0)),
          ofEntry.stream()
              .map(TurnProblem::kind)
              .filter(kind -> kind != TurnProblem.Kind.SIGNAL)
              .distinct()
              .toList(),
          ofEntry.stream()
              .flatMap(problem -> Stream.ofNullable(problem.signal()))
              .distinct()
              .filter(signal -> ofEntry.stream().noneMatch(problem -> problem.says(signal)))
              .toList());
    }
  }
}
