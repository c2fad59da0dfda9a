package dev.turnbook.webapp.review;

import static java.util.Objects.requireNonNull;

import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.quality.review.LabelSet;
import dev.turnbook.query.conversation.Window;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.score.Comment;
import dev.turnbook.shared.score.Score;
import dev.turnbook.shared.score.Target;
import dev.turnbook.webapp.page.Links;
import dev.turnbook.webapp.page.Notice;
import dev.turnbook.webapp.page.PageQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The controls with which a reviewer labels and comments on a chat's page.
 *
 * @param address the query of the chat's page, to which each form leads back
 * @param form the fields as they were typed
 * @param queue absent outside a queue
 * @param progress how many of the queue are done and left
 */
public record ReviewPanel(
    SignedInSession visit,
    Window window,
    PageQuery address,
    List<LabelSet> sets,
    PageQuery form,
    @Nullable String error,
    @Nullable QueuePlace queue,
    String progress) {
  /** The place of the panel's notices. */
  public static final String NOTICE = "review";

  private static final int NUMBER_KEYS = 9;

  /** {@code key} is absent past the number keys. */
  public record Button(LabelSet.Choice choice, String value, @Nullable Integer key) {}

  public boolean isOpen() {
    return queue != null || error != null || !form.values().isEmpty() || Notice.at(NOTICE) != null;
  }

  public String action() {
    return address.on(path());
  }

  public String withdrawal(Comment comment) {
    return address.with("commentId", comment.id()).on(path() + "/withdraw");
  }

  public String withdrawal(Score score) {
    Target.EarlierMessage earlier = score.earlierMessage();
    Object message = earlier == null ? score.messageIndex() : Integer.valueOf(earlier.index());
    return address
        .with("name", score.name())
        .with("traceId", score.traceId())
        .with("spanId", score.spanId())
        .with("turnIndex", Objects.toString(score.turnIndex(), ""))
        .with("messageIndex", Objects.toString(message, ""))
        .with("earlierVersion", earlier == null ? null : Long.toString(earlier.version()))
        .on(path() + "/withdraw");
  }

  public boolean isOwn(@Nullable String author) {
    return visit.caller().actor().name().equals(author);
  }

  /** The reviewer's scores of the chat, its messages and the turns on this page. */
  public List<Score> ownScores() {
    return Stream.concat(
            window.scores().stream(),
            window.turns().stream()
                .flatMap(turn -> requireNonNull(turn.outline()).scores().stream()))
        .filter(score -> isOwn(score.author()))
        .toList();
  }

  public boolean isPicked(Pick pick) {
    return form.get("on").equals(pick.value());
  }

  /** The number keys go to the first choices, through the sets in their order. */
  public List<Button> buttons(LabelSet set) {
    int key =
        sets.subList(0, sets.indexOf(set)).stream().mapToInt(each -> each.choices().size()).sum();
    List<Button> buttons = new ArrayList<>();
    for (LabelSet.Choice choice : set.choices()) {
      key++;
      buttons.add(new Button(choice, valueOf(set, choice), key <= NUMBER_KEYS ? key : null));
    }
    return buttons;
  }

  /** Names a choice by its words, since the sets may change while a page is open. */
  static String valueOf(LabelSet set, LabelSet.Choice choice) {
    return Json.OWN.writeValueAsString(List.of(set.name(), choice.label()));
  }

  /** Adds the list or queue that the reviewer came from to a link that has a query. */
  String keepingList(String link) {
    return link + address.only(List.of("list")).on("").replace('?', '&');
  }

  private String path() {
    return Links.conversation(window.summary().id()) + "/review";
  }
}
