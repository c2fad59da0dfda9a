package dev.turnbook.query.conversation;

import static java.util.Objects.requireNonNull;

import dev.turnbook.query.price.Prices;
import dev.turnbook.query.projection.matching.TurnMatch;
import dev.turnbook.reader.turn.Charge;
import dev.turnbook.reader.turn.Step;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.reader.turn.Turns;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.ExactJson;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.score.Comment;
import dev.turnbook.shared.score.Score;
import dev.turnbook.shared.score.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A stretch of a conversation, in reading order.
 *
 * @param instructions the imported system prompt
 * @param scores the scores that belong to no single turn
 * @param comments those of the whole conversation, oldest first
 * @param background the background work of the whole conversation
 * @param earlier the cursor of the window before this one, if there is one
 * @param layout changes when cursors lose their meaning, as those into a replaced transcript do
 */
public record Window(
    ConversationSummary summary,
    @Nullable String instructions,
    List<Score> scores,
    List<Comment> comments,
    List<BackgroundView> background,
    List<Entry> entries,
    @Nullable String earlier,
    @Nullable String later,
    String layout) {
  /**
   * A turn with its messages, messages that no turn produced, or a turn that matches none. Steps'
   * values are read whenever they are asked for and are not kept, so a window takes little memory.
   */
  public static final class Entry {
    private final WindowRows.Item item;
    private final @Nullable TurnView outline;
    private final List<SignalView> signals;
    private final StepValues.Restorer values;
    private final Prices prices;

    Entry(
        WindowRows.Item item,
        @Nullable TurnView outline,
        List<SignalView> signals,
        StepValues.Restorer values,
        Prices prices) {
      this.prices = prices;
      this.item = item;
      this.outline = outline;
      this.signals = signals;
      this.values = values;
    }

    /** The cursor of the window that starts at this entry. */
    public String cursor() {
      return item.cursor();
    }

    public List<JsonNode> messages() {
      byte[] imported = item.importedMessages();
      return imported != null
          ? List.copyOf(ExactJson.stored(imported).values())
          : builtMessages().stream().map(Json.OWN::<JsonNode>valueToTree).toList();
    }

    /** The index in the transcript of each of its messages; empty where they are built. */
    public List<Integer> importedIndexes() {
      TurnMatch match = item.match();
      return match == null ? List.of() : match.messageIndexes();
    }

    /** What names its turn in a score or comment: a target for each trace that the turn spans. */
    public List<Target> turnTargets() {
      return item.fragments().stream()
          .map(fragment -> Target.turn(fragment.key().traceId(), fragment.key().position()))
          .toList();
    }

    public List<SignalView> signals() {
      return signals;
    }

    /** The turn without its steps' inputs and outputs. */
    public @Nullable TurnView outline() {
      return outline;
    }

    public @Nullable TurnView turn() {
      return outline == null
          ? null
          : outline.withValues(restored(), () -> values.context(item.fragments()), prices);
    }

    List<Message> builtMessages() {
      boolean hasTools =
          requireNonNull(outline).steps().stream().anyMatch(step -> step.kind() == Step.Kind.TOOL);
      return Turns.messages(hasTools ? restored() : item.joined());
    }

    /** What the calls of this entry's turn used, before any price. */
    public List<Charge> charges() {
      return item.joined().charges();
    }

    private Turn restored() {
      return Turns.join(item.fragments().stream().map(values::restore).toList());
    }
  }

  /** Refuses to go on from a page of another layout, which would miss or repeat entries. */
  public Window continuing(String layoutBefore) {
    if (!layout.equals(layoutBefore)) {
      throw new Refusal(
          Refusal.Reason.CONFLICT,
          "The transcript or its turns have changed since the page before; start again");
    }
    return this;
  }

  /** The entries that have a turn. */
  public List<Entry> turns() {
    return entries.stream().filter(entry -> entry.outline != null).toList();
  }
}
