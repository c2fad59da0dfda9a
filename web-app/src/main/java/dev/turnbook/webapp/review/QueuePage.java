package dev.turnbook.webapp.review;

import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.quality.review.ReviewQueues;
import dev.turnbook.query.conversation.ListRequest;
import dev.turnbook.query.conversation.WindowAnchor;
import dev.turnbook.query.conversation.WindowReader;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.webapp.list.ListFilters;
import dev.turnbook.webapp.page.Html;
import dev.turnbook.webapp.page.Notice;
import dev.turnbook.webapp.page.Notices;
import dev.turnbook.webapp.page.PageQuery;
import dev.turnbook.webapp.page.ViewerZone;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Optional;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Sends a reviewer to the next chat of a queue, or says that the queue has ended. */
@RestController
public record QueuePage(ReviewQueues queues, WindowReader windows) {
  /**
   * The end of a queue.
   *
   * @param last the chat that the reviewer came from; empty if none
   * @param skipped whether some chats are still not reviewed
   */
  public record Model(
      SignedInSession visit, QueuePlace queue, String progress, String last, boolean skipped) {
    /** The queue's chat that the reviewer came from. */
    public String back() {
      return queue.query().with(AT, last).on(QueuePlace.PATH);
    }
  }

  private static final String AT = "chat";

  @GetMapping(QueuePlace.PATH)
  @Needs(Scope.REVIEW)
  ResponseEntity<byte[]> step(
      SignedInSession visit, RawParameters raw, HttpServletRequest request) {
    PageQuery sent = PageQuery.of(raw);
    var queue = new QueuePlace(new ListFilters(sent, ViewerZone.ofBrowser(request)).query());
    ListRequest list = queue.request(visit.workspace(), request);
    String reviewer = visit.caller().actor().name();
    String after = sent.get(QueuePlace.AFTER);
    Optional<String> found;
    if (sent.has(AT)) {
      found = Optional.of(sent.get(AT));
    } else if (sent.has(QueuePlace.BEFORE)) {
      found = queues.previous(list, reviewer, sent.get(QueuePlace.BEFORE));
      if (found.isEmpty()) {
        return Notices.redirect(
            link(visit, queue, sent.get(QueuePlace.BEFORE)),
            new Notice("info", "This is the first chat of the queue.", ReviewPanel.NOTICE, null));
      }
    } else {
      found = queues.next(list, reviewer, after.isEmpty() ? null : after);
    }
    if (found.isPresent()) {
      return Html.redirect(link(visit, queue, found.get()));
    }
    boolean skipped = !after.isEmpty() && queues.next(list, reviewer, null).isPresent();
    return Html.page(
        "review/end",
        new Model(
            visit, queue, ReviewWords.progress(queues.progress(list, reviewer)), after, skipped));
  }

  private String link(SignedInSession visit, QueuePlace queue, String id) {
    return queue.chat(windows.read(visit.workspace(), id, WindowAnchor.FIRST, 1).summary());
  }
}
