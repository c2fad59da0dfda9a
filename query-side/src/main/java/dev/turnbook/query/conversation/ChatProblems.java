package dev.turnbook.query.conversation;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import dev.turnbook.query.conversation.search.Passage;
import dev.turnbook.query.figures.facts.Fact;
import dev.turnbook.query.figures.facts.FailureCause;
import dev.turnbook.query.figures.facts.GroupKeys;
import dev.turnbook.query.figures.facts.ImportedTurn;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.TurnKey;
import dev.turnbook.reader.shape.ToolOutputs;
import dev.turnbook.reader.turn.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import tools.jackson.databind.JsonNode;

/** Finds a conversation's problems. It goes by the same facts as the list and the figures. */
record ChatProblems(LaidOutChat chat) {
  /** Reads nothing but the header. */
  static boolean anyIn(ChatHeader header) {
    return hasFailures(header)
        || header.turnSummary().differs()
        || !header.signals().kinds().isEmpty();
  }

  /** The problems of the wanted kinds by the index of their entry, each entry's gravest first. */
  SortedMap<Integer, List<TurnProblem>> of(Set<TurnProblem.Kind> wanted) {
    SortedMap<Integer, List<TurnProblem>> found = new TreeMap<>();
    BiConsumer<Integer, TurnProblem> add =
        (index, problem) -> found.computeIfAbsent(index, none -> new ArrayList<>()).add(problem);
    ChatHeader header = chat.header();
    if (hasFailures(header)
        && header.turnSummary().turns() > 0
        && !Set.of(TurnProblem.Kind.SIGNAL, TurnProblem.Kind.DIFFERS).containsAll(wanted)) {
      addTraced(add);
    }
    if ((hasFailures(header) || header.turnSummary().differs())
        && chat.layout().imported()
        && wanted.contains(TurnProblem.Kind.TOOL_ERROR)) {
      addToolErrors(
          (index, error) -> {
            if (found.getOrDefault(index, List.of()).stream()
                .noneMatch(traced -> isStepOf(traced, error))) {
              add.accept(index, error);
            }
          });
    }
    if (wanted.contains(TurnProblem.Kind.SIGNAL)) {
      EntrySignals.of(chat)
          .forEach((index, placed) -> add.accept(index, TurnProblem.of(placed.signal())));
    }
    for (int i = 0; i < chat.layout().size(); i++) {
      if (chat.layout().entries().get(i).differs()) {
        add.accept(i, new TurnProblem(TurnProblem.Kind.DIFFERS, null, ""));
      }
    }
    found.values().forEach(all -> all.removeIf(problem -> !wanted.contains(problem.kind())));
    found.values().removeIf(List::isEmpty);
    return found;
  }

  /** Gives a difference the first words of its entry, which are read only for an outline. */
  TurnProblem worded(int index, TurnProblem problem) {
    if (problem.kind() != TurnProblem.Kind.DIFFERS) {
      return problem;
    }
    String words = Iterables.getFirst(Passage.ofMessages(chat.messages(index)).texts(), "");
    return new TurnProblem(problem.kind(), null, GroupKeys.shortened(requireNonNull(words)));
  }

  private static boolean hasFailures(ChatHeader header) {
    return header.turnSummary().failed() || header.figures().failures() > 0;
  }

  private static boolean isStepOf(TurnProblem traced, TurnProblem toolError) {
    return traced.kind() == TurnProblem.Kind.FAILED_STEP
        && requireNonNull(traced.cause())
            .withAnyWording()
            .covers(requireNonNull(toolError.cause()));
  }

  /** A fact names its turn's first trace, and the turns of one trace are in order in both lists. */
  private void addTraced(BiConsumer<Integer, TurnProblem> add) {
    Map<String, Queue<Integer>> entriesOfTrace = new HashMap<>();
    for (int i = 0; i < chat.layout().size(); i++) {
      List<TurnKey> fragments = chat.layout().entries().get(i).fragments();
      if (!fragments.isEmpty()) {
        entriesOfTrace
            .computeIfAbsent(fragments.get(0).traceId(), none -> new ArrayDeque<>(1))
            .add(i);
      }
    }
    for (Fact fact : chat.rows().facts(chat.header().id())) {
      Queue<Integer> entries = entriesOfTrace.get(fact.traceId());
      Integer index = fact.kind() == Fact.Kind.TURN && entries != null ? entries.poll() : null;
      if (index != null) {
        problemsOf(fact).forEach(problem -> add.accept(index, problem));
      }
    }
  }

  /** A turn's last failure is its own, or else the step that it failed of. */
  private static List<TurnProblem> problemsOf(Fact fact) {
    List<TurnProblem> problems = new ArrayList<>();
    if (fact.failed()) {
      problems.add(
          fact.failures().isEmpty()
              ? new TurnProblem(TurnProblem.Kind.FAILED_TURN, null, "")
              : problem(
                  TurnProblem.Kind.FAILED_TURN, fact.failures().get(fact.failures().size() - 1)));
    }
    for (Fact.Failure failure : fact.failures()) {
      if (!failure.cause().kind().equals(FailureCause.TURN)) {
        problems.add(problem(TurnProblem.Kind.FAILED_STEP, failure));
      }
    }
    return problems;
  }

  private void addToolErrors(BiConsumer<Integer, TurnProblem> add) {
    Map<String, String> toolOfCall = new HashMap<>();
    List<JsonNode> entries = chat.allMessages();
    for (int i = 0; i < entries.size(); i++) {
      for (JsonNode message : entries.get(i)) {
        for (JsonNode part : message.path("parts")) {
          String id = part.path("id").asString("");
          String name = part.path("name").asString(ImportedTurn.UNKNOWN_TOOL);
          String type = part.path("type").asString("");
          if (type.equals("tool_call")) {
            toolOfCall.put(id, name);
          } else if (type.equals("tool_call_response")) {
            String tool = requireNonNullElse(toolOfCall.remove(id), name);
            String error = ToolOutputs.ofPart(part).error();
            if (error != null) {
              FailureCause cause = FailureCause.of(Step.Kind.TOOL.label(), tool, error);
              add.accept(
                  i,
                  new TurnProblem(TurnProblem.Kind.TOOL_ERROR, cause, GroupKeys.shortened(error)));
            }
          }
        }
      }
    }
  }

  private static TurnProblem problem(TurnProblem.Kind kind, Fact.Failure failure) {
    return new TurnProblem(kind, failure.cause(), failure.error());
  }
}
