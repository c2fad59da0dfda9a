package dev.turnbook.query.conversation;

import dev.turnbook.query.conversation.ConversationDiff.Content;
import dev.turnbook.query.projection.PointInTimeProjector;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ChatRows;
import dev.turnbook.query.readmodel.ChatScores;
import dev.turnbook.query.readmodel.TraceRow;
import dev.turnbook.shared.event.Stamp;
import dev.turnbook.shared.event.Transcript;
import dev.turnbook.shared.failure.Refusal;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** Reads conversations as they were. */
@Component
public record PastConversations(
    PointInTimeProjector past, ConversationQueries current, WindowReader windows) {

  ConversationView atVersion(String workspace, String id, long version) {
    return windows.atVersion(workspace, id, version, windows::whole);
  }

  public ConversationView atTime(String workspace, String id, Instant time) {
    return view(workspace, id, stamp -> !stamp.at().isAfter(time))
        .orElseThrow(
            () ->
                Refusal.notFound(
                    "No conversation had the id %s at %s".formatted(Refusal.quote(id), time)));
  }

  /** Refuses an id that no chat of the workspace has. */
  public long latestVersion(String workspace, String id) {
    return current.version(workspace, id);
  }

  public ConversationDiff diff(String workspace, String id, VersionRange versions) {
    long latest = latestVersion(workspace, id);
    if (Math.max(versions.from(), versions.to()) > latest) {
      throw Refusal.notFound("The conversation's latest version is " + latest);
    }
    return ConversationDiff.of(
        side(workspace, id, versions.from()), side(workspace, id, versions.to()));
  }

  private DiffSide side(String workspace, String id, long version) {
    Optional<ChatRows> rows = past.of(workspace, id, stamp -> stamp.version() <= version);
    Optional<ConversationView> view = rows.flatMap(then -> windows.whole(workspace, id, then));
    if (view.isEmpty()) {
      return new DiffSide(version, view, List.of(), Set.of());
    }
    ChatRows then = rows.orElseThrow();
    ChatHeader header = then.header(id).orElseThrow();
    return new DiffSide(version, view, ChatScores.of(header, then).all(), expired(header, then));
  }

  private Set<Content> expired(ChatHeader header, ChatRows rows) {
    String id = header.id();
    Transcript transcript = header.transcript();
    Set<Content> expired = EnumSet.noneOf(Content.class);
    if (header.transcriptExpired()) {
      expired.add(Content.MESSAGES);
    }
    if (transcript == null) {
      if (rows.traces(id).stream().anyMatch(TraceRow::expired)) {
        expired.add(Content.TRACES);
      }
    } else {
      Transcript imported = past.importedBy(id, header.version()).orElseThrow();
      if (transcript.instructions() == null && imported.instructions() != null) {
        expired.add(Content.INSTRUCTIONS);
      }
      if (transcript.metadata() == null && imported.metadata() != null) {
        expired.add(Content.METADATA);
      }
    }
    return expired;
  }

  private Optional<ConversationView> view(String workspace, String id, Predicate<Stamp> included) {
    return past.of(workspace, id, included).flatMap(rows -> windows.whole(workspace, id, rows));
  }
}
