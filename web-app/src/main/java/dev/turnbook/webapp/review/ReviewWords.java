package dev.turnbook.webapp.review;

import dev.turnbook.quality.review.ReviewQueues;
import dev.turnbook.query.conversation.MatchCounter;
import dev.turnbook.shared.score.Target;
import dev.turnbook.webapp.page.Formats;
import dev.turnbook.webapp.page.Links;
import dev.turnbook.webapp.page.PageQuery;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How pages word what reviewing shows. */
public final class ReviewWords {
  private ReviewWords() {}

  /** Pages count messages from 1, as they count turns. */
  public static String target(Target target) {
    Integer index = target.messageIndex();
    Target.EarlierMessage earlier = target.earlierMessage();
    if (index != null) {
      return "message " + (index + 1);
    }
    if (earlier != null) {
      return "message %d of an earlier version".formatted(earlier.index() + 1);
    }
    if (target.spanId() != null) {
      return "a step";
    }
    return target.traceId() == null ? "the whole chat" : "a turn";
  }

  /** Opens a conversation where the target is. */
  public static String link(String conversation, Target target) {
    Target.EarlierMessage earlier = target.earlierMessage();
    Integer index = earlier == null ? target.messageIndex() : Integer.valueOf(earlier.index());
    return PageQuery.NONE
        .with("version", earlier == null ? null : Long.toString(earlier.version()))
        .with("message", index == null ? null : Integer.toString(index + 1))
        .with("trace", target.traceId())
        .with("span", target.spanId())
        .with(
            "turnIndex",
            Objects.toString(
                Integer.valueOf(0).equals(target.turnIndex()) ? null : target.turnIndex(), null))
        .on(Links.conversation(conversation));
  }

  public static String decimal(@Nullable Double number) {
    return number == null ? "None" : String.format(Locale.ROOT, "%.2f", number);
  }

  public static String percent(@Nullable Double share) {
    return share == null ? "None" : String.format(Locale.ROOT, "%.0f%%", 100 * share);
  }

  static String progress(ReviewQueues.Progress progress) {
    return Stream.of(count(progress.done(), "done"), count(progress.left(), "left"))
        .flatMap(Optional::stream)
        .collect(Collectors.joining(", "));
  }

  private static Optional<String> count(Optional<MatchCounter.Count> found, String state) {
    return found.map(
        count -> (count.exact() ? "" : "over ") + Formats.number(count.number()) + ' ' + state);
  }
}
