package dev.turnbook.query.conversation;

import dev.turnbook.query.model.HeadQuery;
import dev.turnbook.query.model.ListPosition;
import dev.turnbook.query.model.ReadModel;
import dev.turnbook.query.paging.Page;
import dev.turnbook.query.paging.Paging;
import dev.turnbook.shared.failure.Refusal;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;

/** Answers questions about a workspace's conversations. */
@Component
public class ConversationQueries {
  /** A page ends early past this much metadata, so that its size stays bounded. */
  private static final long MAX_PAGE_METADATA_CHARS = 8L << 20;

  private static final Pattern CURSOR = Pattern.compile("(-?\\d{1,18}) ([0-9a-f]{32})");

  private final ReadModel readModel;

  ConversationQueries(ReadModel readModel) {
    this.readModel = readModel;
  }

  public Page<ConversationSummary> list(String workspace, Map<String, String> query) {
    Paging paging = new Paging("conversations", query);
    HeadQuery heads =
        ConversationFilter.parse(workspace, query)
            .page(paging.after().map(ConversationQueries::position), paging.rowsToFetch());
    return readModel.read(
        rows -> {
          AtomicLong metadataChars = new AtomicLong();
          return paging.page(
              rows.heads(heads),
              head -> head.position().startedAtMicros() + " " + head.id(),
              head -> {
                ConversationSummary summary = ConversationSummary.of(head, rows);
                metadataChars.addAndGet(summary.metadata().length());
                return summary;
              },
              () -> metadataChars.get() > MAX_PAGE_METADATA_CHARS);
        });
  }

  public ConversationView get(String workspace, String id) {
    return readModel
        .read(rows -> ConversationView.of(workspace, id, rows))
        .orElseThrow(
            () ->
                Refusal.notFound(
                    "No conversation has the id %s. To find one by its chat id, list with externalId"
                        .formatted(Refusal.quote(id))));
  }

  long version(String workspace, String id) {
    return readModel
        .read(rows -> rows.head(id))
        .filter(head -> head.workspace().equals(workspace))
        .orElseThrow(() -> Refusal.notFound("No conversation has the id " + Refusal.quote(id)))
        .version();
  }

  private static ListPosition position(String cursor) {
    Matcher parts = CURSOR.matcher(cursor);
    if (!parts.matches()) {
      throw Paging.badCursor();
    }
    return new ListPosition(Long.parseLong(parts.group(1)), parts.group(2));
  }
}
