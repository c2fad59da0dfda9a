package dev.turnbook.application.inspect;

import dev.turnbook.reader.dialect.Activity;
import dev.turnbook.reader.dialect.Observation;
import dev.turnbook.reader.dialect.SpanMending;
import dev.turnbook.reader.dialect.ValueFault;
import dev.turnbook.reader.shape.ParsedValues;
import dev.turnbook.reader.shape.Piece;
import dev.turnbook.reader.shape.Utterance;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.reader.turn.Turns;
import io.opentelemetry.proto.trace.v1.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** Why traces make no conversation, for {@code inspect} and for the page of unlisted traces. */
public final class Diagnosis {
  /** What the traces lack, and what to set so that the next ones have it. */
  public record Finding(String cause, String advice) {}

  public static final Finding LOGS_ALONE =
      new Finding(
          "Log events arrived without their spans.",
          "Export this program's traces as well as its logs.");

  private static final String SET_MESSAGES =
      "Set gen_ai.input.messages and gen_ai.output.messages on the turn's span, as docs/reference/frameworks.md shows.";

  /** The activities whose spans can hold what the user said or saw. */
  private static final Set<Activity> SPEAKING =
      Set.of(Activity.AGENT, Activity.MODEL, Activity.OTHER);

  private final List<ReceivedSpan> spans = new ArrayList<>();
  private final SortedSet<String> flags = new TreeSet<>();
  private final SortedSet<String> sideCalls = new TreeSet<>();
  private boolean hasAgentOrModel;
  private boolean hasModel;
  private boolean hasOtherValues;
  private boolean hasInternalWords;
  private boolean hasChore;
  private boolean lostToLimit;

  private Diagnosis() {}

  /** The findings for traces that name no chat. */
  public static List<Finding> ofNameless(List<List<ReceivedSpan>> traces) {
    List<ReceivedSpan> spans = traces.stream().flatMap(List::stream).toList();
    List<Finding> findings = new ArrayList<>();
    findings.add(
        new Finding(
            "No span names its chat, so a server holds these spans for 7 days.",
            isSpringAi(spans)
                ? "Pass ChatMemory.CONVERSATION_ID as an advisor parameter of each ChatClient call."
                : String.join(" ", Advice.toNameTheChat(spans))));
    findings.addAll(ofChat(traces));
    return findings;
  }

  /** The findings for one chat, given its share of each trace. Empty when a turn has words. */
  public static List<Finding> ofChat(List<List<ReceivedSpan>> traces) {
    if (traces.stream().flatMap(trace -> Turns.read(trace).stream()).anyMatch(Turn::hasWords)) {
      return List.of();
    }
    Diagnosis diagnosis = new Diagnosis();
    for (List<ReceivedSpan> trace : traces) {
      ParsedValues values = new ParsedValues();
      SpanMending.mended(trace).forEach(span -> diagnosis.examine(span, values));
    }
    List<Finding> damage = diagnosis.damage();
    return damage.isEmpty() ? List.of(diagnosis.whyNoMessages()) : damage;
  }

  /** Only messages are read, so that a cut result of a tool is not taken for the cause. */
  private void examine(ReceivedSpan span, ParsedValues values) {
    spans.add(span);
    Observation observation = new Observation(span, values);
    hasChore |= observation.activity() == Activity.CHORE;
    if (observation.isSideCall()) {
      sideCalls.add(span.name());
    }
    if (!SPEAKING.contains(observation.activity())) {
      return;
    }
    hasInternalWords |= observation.inputMessages().stream().anyMatch(Diagnosis::hasWords);
    hasInternalWords |= observation.outputMessages().stream().anyMatch(Diagnosis::hasWords);
    flags.addAll(observation.flags());
    hasModel |= observation.activity() == Activity.MODEL;
    hasAgentOrModel |= observation.activity() != Activity.OTHER;
    hasOtherValues |=
        observation.isFreeForm()
            && !(observation.input().isEmpty() && observation.output().isEmpty());
    lostToLimit |= observation.activity() != Activity.OTHER && droppedAnything(span.otlp());
  }

  /** The ways in which captured messages were lost, such as by truncation. */
  private List<Finding> damage() {
    List<Finding> findings = new ArrayList<>();
    addFlagged(
        ValueFault.BROKEN_JSON,
        "The messages were cut short, or are not valid JSON",
        "Raise or unset OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT and OTEL_SPAN_ATTRIBUTE_VALUE_LENGTH_LIMIT, and any Collector's truncation.",
        findings);
    if (findings.isEmpty()) {
      addFlagged(
          ValueFault.UNREADABLE, "The messages are in no known shape", SET_MESSAGES, findings);
    }
    addFlagged(
        ValueFault.TOO_LARGE,
        "The messages are too large to read",
        "Give Turnbook more heap, or send shorter histories.",
        findings);
    if (lostToLimit) {
      findings.add(
          new Finding(
              "The sender dropped attributes or events of a span at its limit.",
              "Raise OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT and OTEL_SPAN_EVENT_COUNT_LIMIT."));
    }
    return findings;
  }

  private void addFlagged(ValueFault fault, String cause, String advice, List<Finding> findings) {
    List<String> attributes = flags.stream().flatMap(flag -> fault.keyIn(flag).stream()).toList();
    if (!attributes.isEmpty()) {
      findings.add(new Finding(cause + ": " + String.join(", ", attributes) + ".", advice));
    }
  }

  /** Why no messages were sent. */
  private Finding whyNoMessages() {
    if (hasInternalWords && !sideCalls.isEmpty()) {
      return new Finding(
          "The only messages are in a side call, such as one for a title: "
              + sideCalls.first()
              + ".",
          "If the user speaks to it, give its span and its agent another name. If not, "
              + "give the chat's own turns their messages, as docs/reference/frameworks.md shows.");
    }
    if (hasInternalWords) {
      return new Finding(
          "The only messages are inside a tool, a retrieval or a guardrail, so the user neither said nor saw them.",
          SET_MESSAGES);
    }
    if (hasOtherValues && !hasModel) {
      return new Finding(
          "The spans have inputs or outputs, but no text under a usual key such as question or answer.",
          SET_MESSAGES);
    }
    if (!hasAgentOrModel) {
      return new Finding(
          hasChore
              ? "The spans are background work, such as embeddings, and none is of a chat model."
              : "No span is of an agent or a model call.",
          "Instrument the model's client, as docs/reference/frameworks.md shows, and let no filter drop its spans.");
    }
    if (isSpringAi(spans)) {
      return new Finding(
          "No message content: Spring AI puts no words on its spans, even with log-prompt on.",
          "Add the ObservationFilter from docs/reference/frameworks.md, and call the model through ChatClient.");
    }
    return new Finding(
        "No message content: no span has a user message or a reply.",
        String.join(" ", Advice.toCaptureContent(spans)));
  }

  private static boolean hasWords(Utterance message) {
    return message.has(Piece.Words.class);
  }

  private static boolean droppedAnything(Span span) {
    return span.getDroppedAttributesCount() != 0 || span.getDroppedEventsCount() != 0;
  }

  /** A model call without a ChatClient can be recognised only by Spring Boot's scope. */
  private static boolean isSpringAi(List<ReceivedSpan> spans) {
    return spans.stream()
        .anyMatch(
            span ->
                span.attributes().hasKeyUnder("spring.ai.")
                    || (span.origin().scopeName().startsWith("org.springframework")
                        && span.attributes().get("gen_ai.system") != null));
  }
}
