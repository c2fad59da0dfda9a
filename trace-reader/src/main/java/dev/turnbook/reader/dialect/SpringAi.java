package dev.turnbook.reader.dialect;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.SpanMetadata;
import io.opentelemetry.proto.common.v1.KeyValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Spring AI 1 and 2. Its model calls follow the GenAI conventions, and hold words only where the
 * app adds them, often as {@link TextLists}.
 */
record SpringAi(SpanFields fields, String kind) implements Dialect {
  private static final String KIND = "spring.ai.kind";
  private static final String TOOL_CALL = "tool_call";
  private static final String OPERATION = "gen_ai.operation.name";
  private static final List<String> TOTALS =
      List.of("gen_ai.usage.input_tokens", "gen_ai.usage.output_tokens");

  /** The providers whose clients never keep a running total. */
  private static final Set<String> COUNTING_EACH_CALL = Set.of("minimax", "zhipuai");

  static @Nullable Dialect recognise(SpanFields span) {
    String kind = span.nameOrId(KIND);
    return kind == null ? null : new SpringAi(span, kind);
  }

  @Override
  public @Nullable Activity activity() {
    return switch (kind) {
      case "chat_client" -> Activity.AGENT;
      case TOOL_CALL -> Activity.TOOL;
      case "vector_store" ->
          "query".equals(fields.nameOrId("db.operation.name"))
              ? Activity.RETRIEVAL
              : Activity.CHORE;
      default -> null;
    };
  }

  @Override
  public @Nullable String name(Activity activity) {
    return fields.nameOrId("spring.ai.tool.definition.name", "db.collection.name", "db.system");
  }

  @Override
  public @Nullable String callId() {
    return fields.nameOrId("spring.ai.tool.call.id");
  }

  @Override
  public @Nullable JsonNode input(Activity activity) {
    return activity == Activity.RETRIEVAL
        ? fields.asSent("db.vector.query.content")
        : fields.json("spring.ai.tool.call.arguments");
  }

  @Override
  public @Nullable JsonNode output(Activity activity) {
    return fields.json("spring.ai.tool.call.result");
  }

  /**
   * In version 1 a model's client runs the tools itself, and each model call after a tool reports
   * the tokens of the whole loop so far. This leaves each model call with only its own tokens.
   */
  static List<ReceivedSpan> withOwnTokens(List<ReceivedSpan> trace) {
    if (trace.stream().noneMatch(span -> span.attributes().get(KIND) != null)) {
      return trace;
    }
    // The advisor named "call" asks the model's client once, so all model calls in it are one loop.
    Set<String> loops = new HashSet<>();
    trace.stream()
        .filter(span -> label(span, "spring.ai.advisor.name").equals("call"))
        .forEach(span -> loops.add(span.id()));

    Map<String, ReceivedSpan> lastCallByParent = new HashMap<>();
    Set<String> parentsAfterTool = new HashSet<>();
    List<ReceivedSpan> mended = new ArrayList<>();
    for (ReceivedSpan span : trace.stream().sorted(ReceivedSpan.BY_START).toList()) {
      String parent = requireNonNullElse(span.parentId(), "");
      ReceivedSpan earlier = null;
      if (label(span, KIND).equals(TOOL_CALL) && label(span, OPERATION).equals("framework")) {
        parentsAfterTool.add(parent); // Version 2 names the operation execute_tool.
      } else if (label(span, OPERATION).equals("chat")) {
        boolean continues = parentsAfterTool.remove(parent) || loops.contains(parent);
        earlier = continues ? lastCallByParent.get(parent) : null;
        lastCallByParent.put(parent, span);
      }
      mended.add(earlier == null ? span : withoutTokensOf(earlier, span));
    }
    return mended;
  }

  /**
   * Subtracts the earlier model call's tokens. If a count fell, it is no running total and stays.
   */
  private static ReceivedSpan withoutTokensOf(ReceivedSpan earlier, ReceivedSpan call) {
    if (COUNTING_EACH_CALL.contains(label(call, "gen_ai.system"))) {
      return call;
    }
    List<KeyValue> own = new ArrayList<>();
    for (String key : TOTALS) {
      long before = count(earlier, key);
      long after = count(call, key);
      if (before < 0 || after < before) {
        return call;
      }
      own.add(SpanMending.attribute(key, Long.toString(after - before)));
    }
    return SpanMending.with(call, own);
  }

  /** Negative when there is none. */
  private static long count(ReceivedSpan span, String key) {
    return requireNonNullElse(UsageValues.toCount(label(span, key)), -1L);
  }

  private static String label(ReceivedSpan span, String key) {
    return requireNonNullElse(SpanMetadata.nameOrId(span.attributes().get(key)), "");
  }
}
