package dev.turnbook.query.signals;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.turn.Step;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.reader.turn.Turns;
import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.message.Part;
import dev.turnbook.shared.message.Role;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Makes exchanges of traced turns. */
public final class TracedExchanges {
  private TracedExchanges() {}

  /** Its messages are counted from the turn's first. */
  public static Exchange of(Turn turn, TurnClues clues) {
    List<Step> tools = turn.steps().stream().filter(step -> step.kind() == Step.Kind.TOOL).toList();
    List<Message> messages = Turns.messages(turn);
    List<Exchange.Said> user = new ArrayList<>();
    List<Exchange.Said> assistant = new ArrayList<>();
    List<Exchange.Call> calls = new ArrayList<>();
    for (int index = 0; index < messages.size(); index++) {
      Message message = messages.get(index);
      String text = message.text();
      if (text != null || message.role() == Role.USER) {
        (message.role() == Role.USER ? user : assistant)
            .add(new Exchange.Said(requireNonNullElse(text, ""), index));
      }
      for (Part part : message.parts()) {
        if (part instanceof Part.ToolCall call && calls.size() < tools.size()) {
          int number = calls.size();
          calls.add(
              new Exchange.Call(
                  call.name(),
                  number < clues.calls().size() ? clues.calls().get(number) : CallPrint.UNKNOWN,
                  tools.get(number).error(),
                  index,
                  resultOf(call, messages, index)));
        }
      }
    }
    return new Exchange(
        turn.startedAt(),
        user,
        assistant,
        turn.reply() != null,
        calls,
        clues.codes(),
        IntStream.range(0, messages.size()).boxed().toList(),
        turn);
  }

  /**
   * The clues of a turn that several traces hold. Each trace knew only its own part, so a code
   * counts as given if another of them has it.
   */
  public static TurnClues join(List<TurnClues> fragments) {
    if (fragments.size() == 1) {
      return fragments.get(0);
    }
    List<CodeUse> uses = fragments.stream().map(TurnClues::codes).toList();
    List<CodeUse.Unsourced> unsourced = new ArrayList<>();
    for (int i = 0; i < uses.size(); i++) {
      List<CodeUse> earlier = uses.subList(0, i);
      uses.get(i).unsourced().stream()
          .map(CodeUse.Unsourced::code)
          .filter(code -> earlier.stream().noneMatch(use -> use.knows(code)))
          .forEach(code -> unsourced.add(new CodeUse.Unsourced(code, CodeUse.Unsourced.IN_WORDS)));
    }
    CodeUse.Sight least = Collections.min(uses.stream().map(CodeUse::sight).toList());
    return new TurnClues(
        List.of(),
        uses.stream().reduce(new CodeUse(new byte[0], unsourced, least), CodeUse::alsoKnowing));
  }

  /** The words that the user saw, with the work that the trace shows. */
  public static Exchange beside(Exchange imported, Exchange traced) {
    boolean hasOwnCalls = traced.calls().size() <= imported.calls().size();
    int last = imported.messages().get(imported.messages().size() - 1);
    List<Exchange.Call> calls = new ArrayList<>();
    for (int i = 0; i < traced.calls().size(); i++) {
      Exchange.Call call = traced.calls().get(i);
      Exchange.Call shown = hasOwnCalls ? imported.calls().get(i) : null;
      calls.add(
          new Exchange.Call(
              call.name(),
              call.print(),
              call.error(),
              shown == null ? last : shown.message(),
              shown == null ? last : shown.resultMessage()));
    }
    boolean tracedTellsMore = calls.size() >= imported.calls().size();
    return new Exchange(
        traced.startedAt(),
        imported.user(),
        imported.assistant(),
        imported.replied(),
        tracedTellsMore ? calls : imported.calls(),
        tracedTellsMore && traced.codes().sight() != CodeUse.Sight.WORDS
            ? traced.codes().alsoKnowing(imported.codes())
            : imported.codes().alsoKnowing(traced.codes()),
        imported.messages(),
        traced.turn());
  }

  /** The results of one round follow its calls without a break. */
  private static int resultOf(Part.ToolCall call, List<Message> messages, int asked) {
    for (int i = asked + 1; i < messages.size() && messages.get(i).role() == Role.TOOL; i++) {
      if (messages.get(i).parts().get(0) instanceof Part.ToolCallResponse result
          && result.id().equals(call.id())) {
        return i;
      }
    }
    return Exchange.NO_MESSAGE;
  }
}
