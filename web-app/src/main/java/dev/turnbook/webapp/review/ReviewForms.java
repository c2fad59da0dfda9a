package dev.turnbook.webapp.review;

import com.google.common.primitives.Doubles;
import dev.turnbook.command.score.CheckedPost;
import dev.turnbook.command.score.CommentRecorder;
import dev.turnbook.command.score.ScoreRecorder;
import dev.turnbook.command.score.Targets;
import dev.turnbook.quality.review.LabelSet;
import dev.turnbook.quality.review.LabelSets;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.score.Score;
import dev.turnbook.webapp.page.FieldLabels;
import dev.turnbook.webapp.page.PageQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/**
 * Carries out the forms of the {@link ReviewPanel}. A refusal names the fields as the page does.
 */
@Component
public record ReviewForms(ScoreRecorder scores, CommentRecorder comments, LabelSets labels) {
  private static final Map<String, String> FIELDS =
      Map.of(
          "name", "Name",
          "value", "Value",
          "label", "Label",
          "explanation", "Explanation",
          "text", "Comment");
  private static final List<String> OF_FREE_SCORE =
      List.of("name", "value", "label", "explanation");

  /**
   * What a form did.
   *
   * @param turn the number of the turn to go back to; empty for where the page was
   */
  public record Done(String words, String turn) {}

  /** Saves the label that was pressed, the comment and the free score, or else none of them. */
  public Done save(Caller caller, String id, PageQuery form) throws InterruptedException {
    Pick pick = Pick.parse(form.get("on"));
    ObjectNode target = Json.OWN.valueToTree(pick.target());
    if (pick.target().messageIndex() != null && form.has("readVersion")) {
      target.put("readVersion", form.number("readVersion", 0));
    }
    List<CheckedPost> posts = new ArrayList<>();
    StringJoiner saved = new StringJoiner(" and ");
    if (form.has("choice")) {
      ObjectNode score = chosen(caller, form.get("choice")).setAll(target);
      posts.add(scores.check(caller, id, Json.OWN.writeValueAsBytes(score)));
      saved.add(score.path("name").asString() + ": " + score.path("label").asString());
    }
    if (OF_FREE_SCORE.stream().anyMatch(form::has)) {
      ObjectNode score = freeScore(form).setAll(target);
      posts.add(scores.check(caller, id, Json.OWN.writeValueAsBytes(score)));
      saved.add("your score " + typed(form, "name"));
    }
    if (form.has("text")) {
      ObjectNode comment = target.deepCopy().put("text", typed(form, "text"));
      posts.add(comments.check(caller, id, Json.OWN.writeValueAsBytes(comment)));
      saved.add("your comment");
    }
    if (posts.isEmpty()) {
      throw Refusal.invalid("Nothing was saved. Write a comment or give a score first");
    }
    posts.forEach(CheckedPost::save);
    return new Done(
        "Saved %s on %s.".formatted(saved, pick.words()),
        pick.turn().isEmpty() ? form.get("readTurn") : pick.turn());
  }

  /** Withdraws the comment or the score that the form names. */
  public Done withdraw(Caller caller, String id, PageQuery form) throws InterruptedException {
    if (form.has("commentId")) {
      comments.withdraw(caller, id, form.get("commentId"));
      return new Done("Your comment was withdrawn.", "");
    }
    String name = form.get("name");
    try {
      scores.withdraw(caller, id, new Score.Subject(name, Targets.of(form.values())));
    } catch (Refusal refusal) {
      throw refusal.reason() == Refusal.Reason.NOT_FOUND
          ? new Refusal(
              Refusal.Reason.CONFLICT,
              "You have no score %s here to withdraw.".formatted(Refusal.quote(name)))
          : refusal;
    }
    return new Done("Your score %s was withdrawn.".formatted(name), "");
  }

  public static String explain(Refusal refusal) {
    return FieldLabels.explain(refusal, FIELDS);
  }

  private ObjectNode chosen(Caller caller, String value) {
    for (LabelSet set : labels.of(caller.workspace()).sets()) {
      for (LabelSet.Choice choice : set.choices()) {
        if (ReviewPanel.valueOf(set, choice).equals(value)) {
          return Json.OWN.<ObjectNode>valueToTree(choice).put("name", set.name());
        }
      }
    }
    throw new Refusal(
        Refusal.Reason.CONFLICT, "The workspace's labels have changed. Choose one of these");
  }

  /** A value that is no number is passed on as text, for the API's own refusal. */
  private static ObjectNode freeScore(PageQuery form) {
    ObjectNode body = Json.OWN.createObjectNode().put("name", "");
    OF_FREE_SCORE.stream().filter(form::has).forEach(name -> body.put(name, typed(form, name)));
    Double value = Doubles.tryParse(typed(form, "value"));
    if (value != null && Double.isFinite(value)) {
      body.put("value", value);
    }
    return body;
  }

  private static String typed(PageQuery form, String field) {
    return form.get(field).replace("\r\n", "\n").strip();
  }
}
