package dev.turnbook.query.signals;

import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Bytes;
import dev.turnbook.reader.turn.Step;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.reader.turn.Turns;
import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.message.Part;
import dev.turnbook.shared.message.Role;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import tools.jackson.databind.node.NullNode;

/** Makes exchanges of traced turns. */
public final class TracedExchanges {
  private TracedExchanges() {}

  /** Its messages are counted from the turn's first. */
  public static Exchange of(Turn turn, TurnClues clues) {
    List<Step> tools = toolsOf(turn);
    List<Message> messages = Turns.messages(turn);
    List<Exchange.Said> user = new ArrayList<>();
    List<Exchange.Said> assistant = new ArrayList<>();
    List<Exchange.Call> calls = new ArrayList<>();
    for (int index = 0; index < messages.size(); index++) {
      Message message = messages.get(index);
      String text = requireNonNullElse(message.text(), "");
      if (message.role() == Role.USER) {
        user.add(new Exchange.Said(text, index));
      } else if (!text.isBlank()) {
        assistant.add(new Exchange.Said(text, index));
      }
      int nextResult = index + 1;
      for (Part part : message.parts()) {
        if (part instanceof Part.ToolCall call && calls.size() < tools.size()) {
          int number = calls.size();
          boolean isAnswered =
              nextResult < messages.size() && answers(messages.get(nextResult), call);
          calls.add(
              new Exchange.Call(
                  call.name(),
                  number < clues.calls().size() ? clues.calls().get(number) : CallPrint.UNKNOWN,
                  tools.get(number).error(),
                  index,
                  isAnswered ? nextResult++ : Exchange.NO_MESSAGE));
        }
      }
    }
    Message reply = turn.reply();
    return new Exchange(
        turn.startedAt(),
        user,
        assistant,
        reply != null && reply.parts().stream().anyMatch(TracedExchanges::showsSomething),
        calls,
        clues.codes(),
        IntStream.range(0, messages.size()).boxed().toList(),
        turn);
  }

  /**
   * The clues of a turn that several traces hold. Each trace knew only its own part, so a code
   * counts as given if an earlier one has it. Such a turn keeps its tools' arguments.
   */
  public static TurnClues join(Turn joined, List<TurnClues> fragments) {
    if (fragments.size() == 1) {
      return fragments.get(0);
    }
    List<Step> tools = toolsOf(joined);
    List<CodeUse> uses = fragments.stream().map(TurnClues::codes).toList();
    CodeUse.Sight least = Collections.min(uses.stream().map(CodeUse::sight).toList());
    List<CodeUse.Unsourced> unsourced = new ArrayList<>();
    for (int i = 0; i < uses.size() && unsourced.size() < CodeUse.MAX_UNSOURCED; i++) {
      for (CodeUse.Unsourced used : uses.get(i).unsourced()) {
        if (uses.subList(0, i).stream().noneMatch(earlier -> earlier.knows(used.code()))) {
          unsourced.add(placed(used, tools));
        }
      }
    }
    return new TurnClues(
        tools.stream().map(tool -> CallPrint.of(tool.input(), NullNode.getInstance())).toList(),
        new CodeUse(
            Bytes.concat(uses.stream().map(CodeUse::known).toArray(byte[][]::new)),
            unsourced,
            least));
  }

  /**
   * The words that the user saw, with the work that the trace shows. The calls are those of the
   * record that has more, each with what the other tells of it. Its codes come from the same
   * record, since they point at its calls.
   */
  public static Exchange beside(Exchange imported, Exchange traced) {
    boolean traceTellsMore =
        traced.calls().size() >= imported.calls().size()
            && (!traced.calls().isEmpty()
                || traced.codes().sight().compareTo(CodeUse.Sight.WORDS) > 0);
    Exchange fuller = traceTellsMore ? traced : imported;
    Exchange other = traceTellsMore ? imported : traced;
    Map<String, Deque<Exchange.Call>> twins = new HashMap<>();
    for (Exchange.Call call : other.calls()) {
      twins.computeIfAbsent(call.name(), name -> new ArrayDeque<>()).add(call);
    }
    List<Exchange.Call> calls = new ArrayList<>();
    for (Exchange.Call call : fuller.calls()) {
      Exchange.Call twin = twins.containsKey(call.name()) ? twins.get(call.name()).poll() : null;
      Exchange.Call shown = traceTellsMore ? twin : call;
      calls.add(
          new Exchange.Call(
              call.name(),
              twin != null && call.print().arguments() == 0 ? twin.print() : call.print(),
              twin != null && call.error() == null ? twin.error() : call.error(),
              shown == null ? Exchange.NO_MESSAGE : shown.message(),
              shown == null ? Exchange.NO_MESSAGE : shown.resultMessage()));
    }
    return new Exchange(
        traced.startedAt(),
        imported.user(),
        imported.assistant(),
        imported.replied(),
        calls,
        fuller.codes().checkedAgainst(other.codes()),
        imported.messages(),
        traced.turn());
  }

  /**
   * A turn without its words and the tools that a transcript shows, so that none is judged twice.
   */
  public static Exchange beyondTranscript(Exchange traced, Set<String> shownTools) {
    List<Exchange.Call> calls =
        traced.calls().stream().filter(call -> !shownTools.contains(call.name())).toList();
    CodeUse codes = traced.codes();
    return new Exchange(
        traced.startedAt(),
        List.of(),
        List.of(),
        true,
        calls,
        calls.size() == traced.calls().size()
            ? codes
            : new CodeUse(codes.known(), List.of(), codes.sight()),
        traced.messages(),
        traced.turn());
  }

  private static List<Step> toolsOf(Turn turn) {
    return turn.steps().stream().filter(step -> step.kind() == Step.Kind.TOOL).toList();
  }

  /** A fragment numbers its own calls, so the call is found again by its arguments. */
  private static CodeUse.Unsourced placed(CodeUse.Unsourced used, List<Step> tools) {
    return used.call() == CodeUse.Unsourced.IN_WORDS
        ? used
        : new CodeUse.Unsourced(
            used.code(),
            IntStream.range(0, tools.size())
                .filter(call -> tools.get(call).input().toString().contains(used.code().text()))
                .findFirst()
                .orElse(CodeUse.Unsourced.IN_WORDS));
  }

  private static boolean showsSomething(Part part) {
    return !(part instanceof Part.Text text && text.content().isBlank());
  }

  /** The results of one round follow its calls, in their order. */
  private static boolean answers(Message message, Part.ToolCall call) {
    return message.role() == Role.TOOL
        && message.parts().get(0) instanceof Part.ToolCallResponse result
        && result.id().equals(call.id());
  }
}
