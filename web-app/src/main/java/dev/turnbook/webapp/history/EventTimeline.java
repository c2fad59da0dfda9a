package dev.turnbook.webapp.history;

import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.query.readmodel.HistoryRow;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.shared.event.ConversationEvent;
import dev.turnbook.shared.event.EventType;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One page of a chat's events. It takes them oldest first, and keeps only what the page shows. */
public final class EventTimeline {
  private static final int PAGE = 50;
  private static final int EVENTS_PER_READ = 1000;
  private static final Set<EventType> IN_RUNS =
      Set.of(
          EventType.SPANS_RECORDED,
          EventType.SPANS_ATTACHED,
          EventType.TRACE_RESTATED,
          EventType.SCORE_RECORDED,
          EventType.SCORE_WITHDRAWN,
          EventType.COMMENT_RECORDED,
          EventType.COMMENT_WITHDRAWN,
          EventType.PAYLOADS_REDACTED);

  private final Deque<Entry> entries = new ArrayDeque<>();
  private final View view;
  private final long before;
  private boolean hasOlder;
  private boolean conversation;
  private long erasedAt;
  private long imports;
  private long lastImport;

  /** Which events are listed. */
  public enum View {
    /** A run of like events by one key is one entry. */
    SUMMARY,
    IMPORTS,
    EVENTS;

    static View parse(String text) {
      return switch (text) {
        case "" -> SUMMARY;
        case "imports" -> IMPORTS;
        case "events" -> EVENTS;
        default -> throw RawParameters.refusal("show", "imports or events", text);
      };
    }
  }

  /**
   * One event, or a run of them.
   *
   * @param conversation whether the chat was a conversation after it
   */
  public record Entry(EventType type, HistoryRow first, HistoryRow last, boolean conversation) {
    public long events() {
      return last.version() - first.version() + 1;
    }

    public boolean isImport() {
      return ConversationEvent.Import.class.isAssignableFrom(type.eventClass());
    }

    public boolean mayChangeWords() {
      return !Set.of(
              EventType.SPANS_ATTACHED,
              EventType.SCORE_RECORDED,
              EventType.SCORE_WITHDRAWN,
              EventType.COMMENT_RECORDED,
              EventType.COMMENT_WITHDRAWN,
              EventType.TRANSCRIPT_UNCHANGED)
          .contains(type);
    }

    /** What it means, in plain words. */
    public String words() {
      String words =
          switch (type) {
            case CHAT_OPENED -> "Chat first seen";
            case SPANS_RECORDED -> "Spans arrived";
            case SPANS_ATTACHED -> "Spans arrived for the transcript";
            case TRACE_RESTATED -> "A trace's spans were replaced or moved";
            case CONVERSATION_BUILT -> "Conversation built from traces";
            case CONVERSATION_WITHDRAWN -> "Conversation withdrawn";
            case TRANSCRIPT_IMPORTED -> "Transcript imported";
            case BUILT_TRANSCRIPT_REPLACED ->
                "Transcript imported, in place of the messages from traces";
            case TRANSCRIPT_REPLACED -> "Transcript imported, in place of the one before";
            case TRANSCRIPT_UNCHANGED -> "Transcript imported again, unchanged";
            case TEST_MARKED -> "Marked as a test";
            case TEST_MARK_LIFTED -> "Test mark lifted";
            case SCORE_RECORDED -> "Score recorded";
            case SCORE_WITHDRAWN -> "Score withdrawn";
            case COMMENT_RECORDED -> "Comment posted";
            case COMMENT_WITHDRAWN -> "Comment withdrawn";
            case CONVERSATION_REREAD -> "Read again";
            case PAYLOADS_REDACTED -> "Content deleted";
            case CONVERSATION_ERASED -> "Conversation erased";
            case ERASURE_LIFTED -> "Chat id unblocked";
          };
      String reason = last.details().reason();
      return reason == null ? words : words + ": " + reason.replace('-', ' ');
    }

    private boolean continues(Entry earlier) {
      return IN_RUNS.contains(type)
          && type == earlier.type
          && first.keyId().equals(earlier.last.keyId())
          && Objects.equals(first.details().reason(), earlier.last.details().reason());
    }
  }

  private EventTimeline(View view, long before) {
    this.view = view;
    this.before = before;
  }

  static EventTimeline read(ReadModel readModel, String id, View view, long before) {
    EventTimeline timeline = new EventTimeline(view, before);
    for (long seen = 0; ; ) {
      long after = seen;
      List<HistoryRow> events = readModel.read(rows -> rows.history(id, after, EVENTS_PER_READ));
      events.forEach(timeline::add);
      if (events.size() < EVENTS_PER_READ) {
        return timeline;
      }
      seen = events.get(EVENTS_PER_READ - 1).version();
    }
  }

  /** Newest first. */
  public List<Entry> entries() {
    return List.copyOf(entries);
  }

  public View view() {
    return view;
  }

  /** The version that the next page ends before. */
  public @Nullable String older() {
    return hasOlder ? Long.toString(entries.getLast().first.version()) : null;
  }

  public long imports() {
    return imports;
  }

  /** Whether there is a conversation to see at the entry's version. */
  public boolean canOpen(Entry entry) {
    return entry.conversation && entry.last.version() > erasedAt;
  }

  /** Where a comparison most likely begins: before the last import, else at the start. */
  public long baseline() {
    return Math.max(lastImport - 1, erasedAt == 0 ? 1 : erasedAt + 1);
  }

  private void add(HistoryRow row) {
    EventType type = EventType.valueOf(row.type().toUpperCase(Locale.ROOT).replace('-', '_'));
    conversation =
        switch (type) {
          case CONVERSATION_BUILT, TRANSCRIPT_IMPORTED -> true;
          case CONVERSATION_WITHDRAWN, CONVERSATION_ERASED -> false;
          default -> conversation;
        };
    Entry entry = new Entry(type, row, row, conversation);
    if (type == EventType.CONVERSATION_ERASED) {
      erasedAt = row.version();
    } else if (entry.isImport()) {
      imports++;
      lastImport = type == EventType.TRANSCRIPT_UNCHANGED ? lastImport : row.version();
    }
    if (row.version() < before && (view != View.IMPORTS || entry.isImport())) {
      list(entry);
    }
  }

  private void list(Entry entry) {
    boolean joins =
        view == View.SUMMARY && !entries.isEmpty() && entry.continues(entries.getFirst());
    entries.addFirst(
        joins
            ? new Entry(entry.type, entries.removeFirst().first, entry.last, conversation)
            : entry);
    if (entries.size() > PAGE) {
      entries.removeLast();
      hasOlder = true;
    }
  }
}
