package dev.turnbook.query.projection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.turnbook.query.model.Document;
import dev.turnbook.query.model.Facets;
import dev.turnbook.query.model.Head;
import dev.turnbook.query.model.ImportedMetadata;
import dev.turnbook.query.model.Overview;
import dev.turnbook.query.model.ReadModel.RowEditor;
import dev.turnbook.query.model.Source;
import dev.turnbook.query.model.Tally;
import dev.turnbook.reader.label.Label;
import dev.turnbook.shared.event.ConversationEvent;
import dev.turnbook.shared.event.ConversationEvent.ChatOpened;
import dev.turnbook.shared.event.ConversationEvent.Import;
import dev.turnbook.shared.event.ConversationEvent.TestMarkLifted;
import dev.turnbook.shared.event.ConversationEvent.TestMarked;
import dev.turnbook.shared.event.ConversationEvent.TraceChange;
import dev.turnbook.shared.event.EventType;
import dev.turnbook.shared.event.Stamp;
import dev.turnbook.shared.event.Transcript;
import dev.turnbook.shared.payload.ContentReader;
import dev.turnbook.shared.payload.PayloadRef;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Applies a run of one conversation's events to its rows. */
final class ConversationUpdate {
  private final RowEditor rows;
  private final ContentReader content;
  private final @Nullable Head before;
  private final Stamp last;
  private final TraceUpdates traces;
  private @Nullable String externalId;
  private @Nullable Source source;
  private @Nullable Transcript transcript;
  private boolean erased;

  private ConversationUpdate(
      RowEditor rows, ContentReader content, @Nullable Head before, Stamp last) {
    this.rows = rows;
    this.content = content;
    this.before = before;
    this.last = last;
    this.traces = new TraceUpdates(rows, content, last.conversation(), before);
    if (before != null) {
      externalId = before.externalId();
      source = before.source();
      transcript = before.transcript();
      erased = before.erased();
    }
  }

  /** Takes the events that directly follow {@code before}, and returns the saved head. */
  static Head apply(
      RowEditor rows,
      ContentReader content,
      @Nullable Head before,
      List<ConversationEvent> events) {
    var update =
        new ConversationUpdate(rows, content, before, events.get(events.size() - 1).stamp());
    events.forEach(update::on);
    Head head = update.erased ? update.erase() : update.settle();
    rows.saveHead(head, before);
    return head;
  }

  private void on(ConversationEvent event) {
    Stamp stamp = event.stamp();
    switch (EventType.of(event.getClass())) {
      case CHAT_OPENED ->
          externalId =
              Optional.ofNullable(((ChatOpened) event).chatId()).map(this::text).orElse(null);
      case SPANS_RECORDED, SPANS_ATTACHED, TRACE_RESTATED -> traces.note((TraceChange) event);
      case CONVERSATION_BUILT -> source = Source.TRACES;
      case CONVERSATION_WITHDRAWN -> source = null;
      case TRANSCRIPT_IMPORTED,
          BUILT_TRANSCRIPT_REPLACED,
          TRANSCRIPT_REPLACED,
          TRANSCRIPT_UNCHANGED -> {
        source = Source.IMPORTED;
        transcript = ((Import) event).transcript();
      }
      case TEST_MARKED ->
          rows.addTestChat(
              stamp.workspace(),
              text(((TestMarked) event).testId()),
              stamp.conversation(),
              stamp.at());
      case TEST_MARK_LIFTED ->
          rows.removeTestChat(
              stamp.workspace(), text(((TestMarkLifted) event).testId()), stamp.conversation());
      case CONVERSATION_ERASED -> erased = true;
      case ERASURE_LIFTED -> erased = false;
      case PAYLOADS_REDACTED -> {}
    }
  }

  private Head erase() {
    rows.removeContent(last.conversation());
    return new Head(
        last.conversation(),
        last.workspace(),
        null,
        null,
        true,
        last.version(),
        last.at(),
        null,
        Tally.ZERO,
        Overview.EMPTY,
        Map.of(),
        List.of());
  }

  private Head settle() {
    boolean newMessages = saveIfChanged(Document.MESSAGES, Transcript::messages);
    saveIfChanged(Document.METADATA, Transcript::metadata);
    traces.save();
    Overview overview = traces.overview(transcript != null, newMessages);
    ImportedMetadata metadata =
        Optional.ofNullable(transcript)
            .flatMap(imported -> rows.document(last.conversation(), Document.METADATA))
            .map(json -> ImportedMetadata.read(json, new Facets(last.workspace())))
            .orElse(ImportedMetadata.NONE);
    Map<Label, String> labels = new EnumMap<>(Label.class);
    labels.putAll(metadata.labels());
    overview.labels().forEach(use -> labels.putIfAbsent(use.label(), use.value()));
    return new Head(
        last.conversation(),
        last.workspace(),
        externalId,
        source,
        false,
        last.version(),
        last.at(),
        transcript,
        traces.tally(),
        overview,
        labels,
        facets(overview, metadata));
  }

  private boolean saveIfChanged(Document kind, Function<Transcript, @Nullable PayloadRef> part) {
    Optional<PayloadRef> earlier = Optional.ofNullable(before).map(Head::transcript).map(part);
    Optional<PayloadRef> changed =
        Optional.ofNullable(transcript).map(part).filter(now -> !earlier.equals(Optional.of(now)));
    changed.ifPresent(
        payload -> rows.saveDocument(last.conversation(), kind, content.payload(payload.id())));
    return changed.isPresent();
  }

  private List<String> facets(Overview overview, ImportedMetadata metadata) {
    if (source == null) {
      return List.of();
    }
    Facets facet = new Facets(last.workspace());
    Set<String> facets =
        new LinkedHashSet<>(
            List.of(
                facet.any(),
                facet.externalId(requireNonNull(externalId)),
                facet.source(source),
                facet.failed(overview.failed()),
                facet.differs(overview.differs())));
    overview.labels().forEach(use -> facets.add(facet.label(use.label(), use.value())));
    metadata.labels().forEach((label, value) -> facets.add(facet.label(label, value)));
    facets.addAll(metadata.facets());
    return List.copyOf(facets);
  }

  private String text(PayloadRef payload) {
    return new String(content.payload(payload.id()), UTF_8);
  }
}
