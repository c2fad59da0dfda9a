package dev.turnbook.query.conversation;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.turnbook.shared.identity.Disclosing;
import dev.turnbook.shared.identity.Disclosure;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.score.Comment;
import dev.turnbook.shared.score.Score;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.util.RawValue;

/** A whole conversation as the API shows it. It is written a turn at a time. */
public record ConversationView(
    @JsonUnwrapped ConversationSummary summary,
    @Nullable String instructions,
    Messages messages,
    List<Detail.ShownTurn> turns,
    List<BackgroundView> background,
    List<Score> scores,
    List<Comment> comments,
    List<SignalView> signals)
    implements Disclosing {
  /**
   * The messages, as imported or as built from the turns.
   *
   * @param imported a JSON array
   */
  public record Messages(@Nullable String imported, List<Window.Entry> turns) {
    @JsonValue
    Object written() {
      return imported != null
          ? new RawValue(imported)
          : Iterables.concat(Lists.transform(turns, Window.Entry::builtMessages)).iterator();
    }

    public byte[] json() {
      return Json.OWN.writeValueAsBytes(this);
    }
  }

  public ConversationView in(Detail detail) {
    return new ConversationView(
        summary,
        instructions,
        messages,
        detail.of(messages.turns),
        background,
        scores,
        comments,
        signals);
  }

  @Override
  public void disclose(Disclosure disclosure) {
    disclosure.conversation(summary.id());
  }
}
