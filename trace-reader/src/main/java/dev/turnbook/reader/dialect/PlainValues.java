package dev.turnbook.reader.dialect;

import com.google.protobuf.ByteString;
import dev.turnbook.reader.shape.AppValues;
import dev.turnbook.reader.shape.Utterance;
import dev.turnbook.shared.message.Role;
import io.opentelemetry.proto.common.v1.AnyValue;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A pair of attributes that hold whatever went in and came out, as text or JSON. */
record PlainValues(SpanFields fields, String in, String out) implements Dialect {
  /** What OpenInference sends for a value that it was told to hide. */
  private static final ByteString HIDDEN = ByteString.copyFromUtf8("__REDACTED__");

  /** OpenInference's pair, which traceAI and many hand-written spans use too. */
  static @Nullable Dialect inputAndOutput(SpanFields span) {
    return span.has(KeyFamily.VALUES) ? new PlainValues(span, "input.value", "output.value") : null;
  }

  static @Nullable Dialect promptAndCompletion(SpanFields span) {
    return span.has(KeyFamily.GEN_AI_PROMPT) && !span.has(KeyFamily.LANGSMITH)
        ? new PlainValues(span, "gen_ai.prompt", "gen_ai.completion")
        : null;
  }

  @Override
  public @Nullable JsonNode input(Activity activity) {
    JsonNode value = value(in, activity);
    return value != null && activity == Activity.TOOL ? AppValues.arguments(value) : value;
  }

  @Override
  public @Nullable JsonNode output(Activity activity) {
    return value(out, activity);
  }

  @Override
  public @Nullable List<Utterance> inputMessages(Activity activity) {
    return said(in, Role.USER, activity);
  }

  @Override
  public @Nullable List<Utterance> outputMessages(Activity activity) {
    return said(out, Role.ASSISTANT, activity);
  }

  @Override
  public boolean isFreeForm() {
    return fields.has(in) || fields.has(out);
  }

  /**
   * A tool's value is parsed even if marked as plain text: instrumentations mark JSON so when it
   * reaches them already encoded.
   */
  private @Nullable JsonNode value(String key, Activity activity) {
    return activity != Activity.TOOL && isText(fields, key) ? fields.asSent(key) : fields.json(key);
  }

  private @Nullable List<Utterance> said(String key, Role speaker, Activity activity) {
    AnyValue sent = fields.value(key);
    if (sent != null && sent.getStringValueBytes().equals(HIDDEN)) {
      return null;
    }
    return isText(fields, key)
        ? UtteranceReader.fromPrintedText(fields, key, speaker, activity)
        : UtteranceReader.fromAttribute(fields, key, speaker, activity);
  }

  static boolean isText(SpanFields fields, String key) {
    return "text/plain".equals(fields.nameOrId(key.replace(".value", ".mime_type")));
  }
}
