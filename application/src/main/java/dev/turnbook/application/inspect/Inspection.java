package dev.turnbook.application.inspect;

import dev.turnbook.application.terminal.Terminal;
import dev.turnbook.reader.label.Label;
import dev.turnbook.reader.label.Labels;
import dev.turnbook.reader.logs.LogEvents;
import dev.turnbook.reader.naming.ChatNames;
import dev.turnbook.reader.naming.TestMarks;
import dev.turnbook.reader.span.Editions;
import dev.turnbook.reader.span.ElevenLabsTraces;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.reader.turn.Turns;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Sorts spans into chats by the server's rules, and prints their turns or why there are none. */
public final class Inspection {
  private final Map<String, List<List<ReceivedSpan>>> tracesByChat = new TreeMap<>();
  private final List<List<ReceivedSpan>> nameless = new ArrayList<>();
  private final PrintWriter out;
  private int invalidSpans;
  private int strayLogEvents;

  public Inspection(List<ReceivedSpan> spans, PrintWriter out) {
    this.out = out;
    List<ReceivedSpan> valid = spans.stream().filter(ReceivedSpan::hasValidIds).toList();
    invalidSpans = spans.size() - valid.size();
    new TreeMap<>(Spans.byTrace(ElevenLabsTraces.gathered(valid).orElse(valid)))
        .values()
        .forEach(copies -> add(Editions.current(List.of(), copies)));
  }

  private void add(List<ReceivedSpan> distinct) {
    List<ReceivedSpan> trace = LogEvents.joined(distinct);
    strayLogEvents += events(distinct) - events(trace);
    if (trace.isEmpty()) {
      return;
    }
    Map<String, List<ReceivedSpan>> shares = ChatNames.split(trace);
    if (shares.isEmpty()) {
      nameless.add(trace);
    }
    shares.forEach(
        (chat, share) -> tracesByChat.computeIfAbsent(chat, key -> new ArrayList<>()).add(share));
  }

  /** Returns whether the spans make at least one conversation. */
  public boolean print() {
    boolean anyConversation = false;
    for (var chat : tracesByChat.entrySet()) {
      anyConversation |=
          print(
              "Chat " + Terminal.inert(chat.getKey()),
              chat.getValue(),
              Diagnosis.ofChat(chat.getValue()));
    }
    if (!nameless.isEmpty()) {
      print("No chat id", nameless, Diagnosis.ofNameless(nameless));
    }
    if (invalidSpans > 0) {
      out.printf("%s had an invalid trace id or span id.%n", Terminal.count(invalidSpans, "span"));
    }
    if (strayLogEvents > 0) {
      out.printf(
          "These files lack the spans of %s. %s%n",
          Terminal.count(strayLogEvents, "log event"), Diagnosis.LOGS_ALONE.advice());
    }
    return anyConversation;
  }

  private boolean print(
      String title, List<List<ReceivedSpan>> traces, List<Diagnosis.Finding> findings) {
    List<Turn> fragments = traces.stream().flatMap(trace -> Turns.read(trace).stream()).toList();
    List<Turn> turns = Turns.joined(fragments);
    List<ReceivedSpan> spans = spansOf(traces);
    out.printf(
        "%s: %s from %s%n",
        title, Terminal.count(turns.size(), "turn"), Terminal.count(spans.size(), "span"));
    printLabels(traces);
    for (int i = 0; i < turns.size(); i++) {
      TurnPrinter.print(i + 1, turns.get(i), out);
    }
    Set<String> tests = TestMarks.of(spans);
    if (!tests.isEmpty()) {
      out.printf(
          "  Marked as the test %s, so it makes no conversation.%n",
          Terminal.inert(String.join(", ", tests)));
    }
    for (Diagnosis.Finding finding : findings) {
      out.println("  " + Terminal.inert(finding.cause()));
      out.println("  " + finding.advice());
    }
    return findings.isEmpty() && tests.isEmpty();
  }

  private void printLabels(List<List<ReceivedSpan>> traces) {
    Map<Label, Set<String>> labels = new EnumMap<>(Label.class);
    traces.forEach(
        trace ->
            Labels.of(trace)
                .forEach(
                    (label, value) ->
                        labels.computeIfAbsent(label, key -> new TreeSet<>()).add(value)));
    labels.forEach(
        (label, values) ->
            out.printf("  %s: %s%n", label.field(), Terminal.inert(String.join(", ", values))));
  }

  private static List<ReceivedSpan> spansOf(List<List<ReceivedSpan>> traces) {
    return traces.stream().flatMap(List::stream).toList();
  }

  private static int events(List<ReceivedSpan> spans) {
    return spans.stream().mapToInt(span -> span.otlp().getEventsCount()).sum();
  }
}
