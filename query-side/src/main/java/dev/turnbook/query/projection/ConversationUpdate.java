package dev.turnbook.query.projection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import dev.turnbook.query.figures.facts.FactMaker;
import dev.turnbook.query.figures.facts.FactSummary;
import dev.turnbook.query.figures.facts.ImportedTurn;
import dev.turnbook.query.figures.facts.Standing;
import dev.turnbook.query.figures.sums.FigureChanges;
import dev.turnbook.query.readmodel.Activity;
import dev.turnbook.query.readmodel.ChatDocument;
import dev.turnbook.query.readmodel.ChatEditor;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ChatScores;
import dev.turnbook.query.readmodel.ConversationPeriods;
import dev.turnbook.query.readmodel.FacetOverflow;
import dev.turnbook.query.readmodel.Facets;
import dev.turnbook.query.readmodel.ImportedMetadata;
import dev.turnbook.query.readmodel.LabelUse;
import dev.turnbook.query.readmodel.LayoutEntry;
import dev.turnbook.query.readmodel.MessageSource;
import dev.turnbook.query.readmodel.ScoreFacets;
import dev.turnbook.query.readmodel.TraceSums;
import dev.turnbook.query.readmodel.TurnSummary;
import dev.turnbook.query.signals.ImportedExchanges;
import dev.turnbook.query.signals.SignalSummary;
import dev.turnbook.reader.label.Label;
import dev.turnbook.shared.event.ConversationEvent;
import dev.turnbook.shared.event.ConversationEvent.ChatOpened;
import dev.turnbook.shared.event.ConversationEvent.ConversationErased;
import dev.turnbook.shared.event.ConversationEvent.PayloadsRedacted;
import dev.turnbook.shared.event.ConversationEvent.TestMarkLifted;
import dev.turnbook.shared.event.ConversationEvent.TestMarked;
import dev.turnbook.shared.event.ConversationEvent.TraceChange;
import dev.turnbook.shared.event.EventType;
import dev.turnbook.shared.event.Stamp;
import dev.turnbook.shared.event.Transcript;
import dev.turnbook.shared.payload.PayloadRef;
import dev.turnbook.shared.payload.PayloadSource;
import dev.turnbook.shared.score.Score;
import java.time.Instant;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Applies a run of one conversation's events to its rows. It reads only the payloads that are left
 * at the end.
 */
final class ConversationUpdate {
  private final ChatEditor rows;
  private final PayloadSource content;
  private final @Nullable ChatHeader before;
  private final Stamp last;
  private final TraceUpdates traces;
  private final SearchUpdates search;
  private final ScoreUpdates scores;
  private final CommentUpdates comments;
  private final Supplier<List<ImportedTurn>> importedTurns =
      Suppliers.memoize(this::readImportedTurns);
  private @Nullable String externalId;
  private @Nullable MessageSource source;
  private @Nullable Transcript transcript;
  private boolean transcriptExpired;
  private long imports;
  private int tests;
  private boolean erased;
  private Activity activity;

  private ConversationUpdate(
      ChatEditor rows, ChatReaders readers, @Nullable ChatHeader before, Stamp last) {
    this.rows = rows;
    this.content = readers.content();
    this.before = before;
    this.last = last;
    this.traces =
        new TraceUpdates(rows, readers.traceCache(), content, last.conversation(), before);
    this.search = new SearchUpdates(rows, last.workspace(), last.conversation());
    ChatScores stored = ChatScores.of(before, rows);
    this.scores = new ScoreUpdates(stored);
    this.comments = new CommentUpdates(stored);
    activity = before == null ? new Activity(0, Instant.EPOCH) : before.activity();
    if (before != null) {
      externalId = before.externalId();
      source = before.source();
      transcript = before.transcript();
      transcriptExpired = before.transcriptExpired();
      imports = before.imports();
      tests = before.tests();
      erased = before.erased();
    }
  }

  /**
   * Takes the events that follow {@code before}, and returns the saved header, stamped as {@code
   * last}.
   */
  static ChatHeader apply(
      ChatEditor rows,
      ChatReaders readers,
      FigureChanges figures,
      @Nullable ChatHeader before,
      List<ConversationEvent> events,
      Stamp last) {
    int first = 0;
    for (int i = 0; i < events.size(); i++) {
      first = events.get(i) instanceof ConversationEvent.ConversationErased ? i : first;
    }
    var signals = new SignalUpdates(rows, readers.rules(), figures, last, before);
    boolean startsOver = events.get(first) instanceof ConversationErased;
    if (startsOver) {
      rows.removeContent(last.conversation());
      signals.forgetStored();
    }
    var update = new ConversationUpdate(rows, readers, startsOver ? null : before, last);
    events.subList(first, events.size()).forEach(update::on);
    var facts =
        new FactUpdates(
            rows,
            figures,
            last.workspace(),
            last.conversation(),
            before == null ? FactSummary.EMPTY : before.figures());
    ChatHeader header =
        update.settle(
            (before == null ? ConversationPeriods.NONE : before.periods()).after(events),
            facts,
            signals);
    rows.saveHeader(header, before);
    return header;
  }

  private void on(ConversationEvent event) {
    Stamp stamp = event.stamp();
    if (isActivity(event)) {
      activity = new Activity(stamp.version(), stamp.at());
    }
    switch (EventType.of(event.getClass())) {
      case CHAT_OPENED ->
          externalId =
              Optional.ofNullable(((ChatOpened) event).chatId()).map(this::text).orElse(null);
      case SPANS_RECORDED, SPANS_ATTACHED, TRACE_RESTATED ->
          traces.note(((TraceChange) event).trace().traceId(), event);
      case CONVERSATION_BUILT -> source = MessageSource.TRACES;
      case CONVERSATION_WITHDRAWN -> source = null;
      case TRANSCRIPT_IMPORTED,
          BUILT_TRANSCRIPT_REPLACED,
          TRANSCRIPT_REPLACED,
          TRANSCRIPT_UNCHANGED -> {
        source = MessageSource.IMPORTED;
        transcript = ((ConversationEvent.Import) event).transcript();
        transcriptExpired = false;
        imports++;
      }
      case TEST_MARKED -> {
        tests++;
        rows.addTestChat(
            stamp.workspace(),
            text(((TestMarked) event).testId()),
            stamp.conversation(),
            stamp.at());
      }
      case TEST_MARK_LIFTED -> {
        tests--;
        rows.removeTestChat(
            stamp.workspace(), text(((TestMarkLifted) event).testId()), stamp.conversation());
      }
      case SCORE_RECORDED -> scores.post((ConversationEvent.ScoreRecorded) event);
      case SCORE_WITHDRAWN -> scores.withdraw(((ConversationEvent.ScoreWithdrawn) event).score());
      case COMMENT_RECORDED -> comments.post((ConversationEvent.CommentRecorded) event);
      case COMMENT_WITHDRAWN ->
          comments.remove(List.of(((ConversationEvent.CommentWithdrawn) event).comment().id()));
      case PAYLOADS_REDACTED -> redact((ConversationEvent.PayloadsRedacted) event);
      case CONVERSATION_REREAD -> {}
      case CONVERSATION_ERASED -> erased = true;
      case ERASURE_LIFTED -> erased = false;
    }
  }

  /** An import that changes only metadata is none. */
  private boolean isActivity(ConversationEvent event) {
    if (event instanceof ConversationEvent.Import imported) {
      Transcript next = imported.transcript();
      return transcript == null
          || !transcript.messages().equals(next.messages())
          || !Objects.equals(transcript.instructions(), next.instructions());
    }
    return event instanceof TraceChange;
  }

  private void redact(PayloadsRedacted redaction) {
    scores.redact(redaction);
    comments.remove(redaction.payloads());
    if (redaction.traceId() != null) {
      traces.note(redaction.traceId(), redaction);
    } else if (transcript != null) {
      transcriptExpired |= redaction.payloads().contains(transcript.messages().id());
      transcript = transcript.without(redaction.payloads());
    }
  }

  private ChatHeader settle(ConversationPeriods periods, FactUpdates facts, SignalUpdates signals) {
    boolean newMessages =
        saveIfChanged(
            ChatDocument.MESSAGES,
            messages(
                before == null ? null : before.transcript(),
                before != null && before.transcriptExpired()),
            messages(transcript, transcriptExpired));
    saveIfChanged(
        ChatDocument.METADATA,
        metadata(before == null ? null : before.transcript()),
        metadata(transcript));
    boolean newInstructions =
        saveIfChanged(
            ChatDocument.INSTRUCTIONS,
            instructions(before == null ? null : before.transcript()),
            instructions(transcript));
    traces.save(search, scores);
    var pinned = new PinnedMessages(() -> rows.messages(last.conversation()), newMessages);
    int commentCount = comments.save(rows, last.conversation(), content, pinned);
    List<Score> inForce =
        scores.save(rows, last.conversation(), content, pinned, commentCount, activity);
    TurnSummary turnSummary =
        traces.turnSummary(transcript != null && !transcriptExpired, newMessages);
    findSignals(signals, turnSummary, newMessages || newInstructions);
    traces.saveTurns();

    ImportedMetadata metadata =
        metadata(transcript)
            .flatMap(imported -> rows.document(last.conversation(), ChatDocument.METADATA))
            .map(json -> ImportedMetadata.read(json, new Facets(last.workspace())))
            .orElse(ImportedMetadata.NONE);
    Map<Label, String> labels = new EnumMap<>(Label.class);
    labels.putAll(metadata.labels());
    turnSummary.labels().forEach(use -> labels.putIfAbsent(use.label(), use.value()));
    FactSummary figures = settleFacts(facts, labels, inForce, newMessages);
    SignalSummary signalSummary = signals.save(figures, labels);
    return new ChatHeader(
        last.conversation(),
        last.workspace(),
        externalId,
        source,
        erased,
        periods,
        last.version(),
        last.at(),
        activity,
        transcript,
        transcriptExpired,
        imports,
        tests,
        traces.sums(),
        turnSummary,
        figures,
        signalSummary,
        !inForce.isEmpty() || commentCount > 0,
        labels,
        facets(turnSummary, figures, signalSummary, metadata, inForce));
  }

  /**
   * A trace's facts depend on that trace alone, unless its chat has an import, scores or joined
   * turns.
   */
  private FactSummary settleFacts(
      FactUpdates facts, Map<Label, String> labels, List<Score> inForce, boolean newMessages) {
    Standing standing = standing();
    boolean sameContext =
        before == null
            ? facts.before().isEmpty()
            : before.figures().standing() == standing
                && before.labels().equals(labels)
                && Objects.equals(before.transcript(), transcript)
                && !newMessages
                && !scores.changed();
    if (before != null && sameContext && traces.changed().isEmpty()) {
      return before.figures();
    }
    FactMaker maker = new FactMaker(labels);

    return sameContext
            && transcript == null
            && inForce.isEmpty()
            && !joinsTurns()
            && traces.changed().stream().allMatch(ChangedTrace::knowsItsOldSlots)
        ? facts.replaceOfTraces(standing, traces.changed(), maker)
        : facts.replaceAll(
            standing,
            new WholeChatFacts(rows, last.conversation(), maker)
                .read(
                    !traces.sums().equals(TraceSums.ZERO),
                    transcript,
                    importedTurns.get(),
                    inForce,
                    this::judgedUntil));
  }

  /** A verdict that later turns have made stale is about those that began before it was given. */
  private long judgedUntil(Score verdict) {
    return requireNonNullElse(verdict.judgedVersion(), 0L) >= activity.version()
        ? Long.MAX_VALUE
        : scores.recordedAt(verdict).toEpochMilli();
  }

  /**
   * A turn's signals depend only on the turns near it, unless its chat has an import or joined
   * turns.
   */
  private void findSignals(SignalUpdates signals, TurnSummary turnSummary, boolean newTexts) {
    String id = last.conversation();
    var turns = new ChatTurns(rows, id, before, traces.changed());
    boolean sameImport =
        before != null && Objects.equals(before.transcript(), transcript) && !newTexts;
    if (sameImport && traces.changed().isEmpty()) {
      return;
    }
    if (transcript != null && !transcriptExpired) {
      signals.findInAll(
          Stretch.ofTranscript(
              ImportedExchanges.of(importedTurns.get(), rows.instructions(id).orElse(null)),
              LayoutEntry.read(rows, id, 0, turnSummary.entries()),
              turns.all()));
    } else if (sameImport && transcript == null && !joinsTurns()) {
      signals.findAround(traces.changed(), turns);
    } else {
      signals.findInAll(Stretch.ofTurns(turns.all(), transcript == null));
    }
  }

  private boolean joinsTurns() {
    return traces.sums().continuations() > 0
        || (before != null && before.sums().continuations() > 0);
  }

  private List<ImportedTurn> readImportedTurns() {
    return transcript == null
        ? List.of()
        : ImportedTurn.allIn(rows.messages(last.conversation()), transcript.startedAt());
  }

  private Standing standing() {
    TraceSums sums = traces.sums();
    if (source != null) {
      return Standing.CONVERSATION;
    }
    return externalId != null
            && tests == 0
            && sums.fragments() > 0
            && sums.wordlessFragments() == sums.fragments()
        ? Standing.WORDLESS
        : Standing.UNCOUNTED;
  }

  private static Optional<PayloadRef> messages(@Nullable Transcript transcript, boolean expired) {
    return Optional.ofNullable(expired ? null : transcript).map(Transcript::messages);
  }

  private static Optional<PayloadRef> metadata(@Nullable Transcript transcript) {
    return Optional.ofNullable(transcript).map(Transcript::metadata);
  }

  private static Optional<PayloadRef> instructions(@Nullable Transcript transcript) {
    return Optional.ofNullable(transcript).map(Transcript::instructions);
  }

  private boolean saveIfChanged(
      ChatDocument kind, Optional<PayloadRef> earlier, Optional<PayloadRef> now) {
    if (!now.equals(earlier)) {
      byte[] json = now.map(payload -> content.payload(payload.id())).orElseGet(kind::empty);
      if (kind == ChatDocument.MESSAGES) {
        search.replaceTranscript(json);
      }
      rows.saveDocument(last.conversation(), kind, json);
    }
    return !now.equals(earlier);
  }

  private List<String> facets(
      TurnSummary turnSummary,
      FactSummary figures,
      SignalSummary signals,
      ImportedMetadata metadata,
      List<Score> inForce) {
    if (source == null && (externalId == null || turnSummary.turns() == 0)) {
      return List.of();
    }
    Facets listed = new Facets(last.workspace());
    Facets facet = source == null ? listed.unlisted() : listed;
    Set<String> facets =
        new LinkedHashSet<>(
            List.of(
                facet.any(),
                facet.externalId(requireNonNull(externalId)),
                facet.source(source == null ? MessageSource.TRACES : source)));
    turnSummary.labels().forEach(use -> facets.add(facet.label(use.label(), use.value())));
    LabelUse.overflowing(turnSummary.labels())
        .forEach(label -> facets.add(new FacetOverflow(facet).ofLabel(label)));
    metadata.labels().forEach((label, value) -> facets.add(facet.label(label, value)));
    facets.addAll(metadata.facets());
    if (!inForce.isEmpty()) {
      facets.addAll(new ScoreFacets(facet).of(inForce));
    }
    if (turnSummary.failed()) {
      facets.add(facet.failed());
    }
    if (turnSummary.differs()) {
      facets.add(facet.differs());
    }
    if (figures.failures() > 0) {
      facets.add(facet.failedStep());
    }
    signals.kinds().forEach(kind -> facets.add(facet.signal(kind)));
    if (imports > 1) {
      facets.add(facet.reimported());
    }
    return List.copyOf(facets);
  }

  private String text(PayloadRef payload) {
    return new String(content.payload(payload.id()), UTF_8);
  }
}
