package dev.turnbook.webapp.review;

import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.quality.review.LabelSet;
import dev.turnbook.quality.review.LabelSets;
import dev.turnbook.quality.review.ReviewQueues;
import dev.turnbook.query.conversation.Window;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.webapp.page.PageQuery;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Makes the review panel of a chat's page. */
@Component
public record ReviewPanels(LabelSets labels, ReviewQueues queues) {
  /** Null for a reader without the review scope, and on a past version. */
  public @Nullable ReviewPanel of(
      SignedInSession visit,
      HttpServletRequest request,
      Window window,
      PageQuery address,
      PageQuery form,
      @Nullable String error) {
    if (!visit.grant().allows(Scope.REVIEW) || address.has("version")) {
      return null;
    }
    Optional<QueuePlace> queue = QueuePlace.parse(address.get("list"));
    String progress =
        queue
            .map(place -> place.request(visit.workspace(), request))
            .map(list -> queues.progress(list, visit.caller().actor().name()))
            .map(ReviewWords::progress)
            .orElse("");
    List<LabelSet> sets = labels.of(visit.workspace()).sets();
    return new ReviewPanel(visit, window, address, sets, form, error, queue.orElse(null), progress);
  }
}
