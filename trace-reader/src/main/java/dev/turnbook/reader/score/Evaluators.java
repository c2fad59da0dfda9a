package dev.turnbook.reader.score;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.dialect.Activity;
import dev.turnbook.reader.dialect.Observation;
import dev.turnbook.reader.shape.ParsedValues;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.SpanTree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The spans of one trace that only judge: evaluators, and all that lies below them. */
public final class Evaluators {
  private static final List<String> KIND_KEYS =
      List.of(
          "fi.span.kind",
          "gen_ai.span.kind",
          "openinference.span.kind",
          "langfuse.observation.type");
  private static final Pattern NAME =
      Pattern.compile("(?i)(gen_ai\\.)?eval(uat(e|ion|or))?(?![a-z])");

  /** By span id: the outermost evaluator at or above that span. */
  private final Map<String, ReceivedSpan> outermost = new HashMap<>();

  private final Map<String, SpanTree.Node> nodes = new HashMap<>();

  public Evaluators(SpanTree tree) {
    tree.topDown().forEach(node -> nodes.put(node.span().id(), node));
    for (SpanTree.Node node : tree.topDown()) {
      SpanTree.Node parent = node.parent();
      ReceivedSpan above = parent == null ? null : outermost.get(parent.span().id());
      if (above != null || isEvaluator(node)) {
        outermost.put(node.span().id(), requireNonNullElse(above, node.span()));
      }
    }
  }

  /** The spans without the evaluators' spans, which leaves the agent's own. */
  public static List<ReceivedSpan> without(List<ReceivedSpan> spans) {
    if (!Evaluation.anyIn(spans)) {
      return spans;
    }
    Evaluators evaluators = new Evaluators(new SpanTree(spans));
    return spans.stream().filter(span -> evaluators.around(span) == null).toList();
  }

  /** The evaluator that the span is or lies in. */
  public @Nullable ReceivedSpan around(ReceivedSpan span) {
    return outermost.get(span.id());
  }

  /**
   * A span with a score may be the one that is judged. An evaluator also has another target, the
   * kind "evaluator", or a name such as "evaluate".
   */
  private boolean isEvaluator(SpanTree.Node node) {
    ReceivedSpan span = node.span();
    if (Evaluation.on(span).isEmpty()) {
      return false;
    }
    String target = new Evaluation(span.attributes()).targetSpanId();
    if (target != null) {
      return !holds(node, target);
    }
    return KIND_KEYS.stream()
            .map(span.attributes()::get)
            .anyMatch(kind -> kind != null && kind.getStringValue().equalsIgnoreCase("evaluator"))
        || hasEvaluatorName(node);
  }

  /** A root with children does not count, since it may be a test run with the agent below it. */
  private static boolean hasEvaluatorName(SpanTree.Node node) {
    return NAME.matcher(node.span().name()).lookingAt()
        && (node.span().parentId() != null || node.children().isEmpty())
        && new Observation(node.span(), new ParsedValues()).activity() == Activity.OTHER;
  }

  private boolean holds(SpanTree.Node node, String spanId) {
    SpanTree.Node up = nodes.get(spanId);
    while (up != null && up.depth() > node.depth()) {
      up = up.parent();
    }
    return node.equals(up);
  }
}
