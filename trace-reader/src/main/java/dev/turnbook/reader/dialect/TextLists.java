package dev.turnbook.reader.dialect;

import dev.turnbook.reader.shape.AppValues;
import dev.turnbook.reader.shape.JsonText;
import dev.turnbook.reader.shape.Utterance;
import dev.turnbook.shared.message.Role;
import io.opentelemetry.proto.common.v1.AnyValue;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * A prompt and a completion as lists of texts with no roles, as the filters in published guides for
 * Spring AI write them. Spring puts quotes around each text and escapes nothing.
 */
record TextLists(List<String> prompt, List<String> completion) implements Dialect {
  private static final String OPEN = "[\"";
  private static final String BETWEEN = "\", \"";
  private static final String CLOSE = "\"]";

  static @Nullable Dialect recognise(SpanFields span) {
    if (!span.has(KeyFamily.GEN_AI_PROMPT)) {
      return null;
    }
    boolean fromSpring = span.span().origin().scopeName().startsWith("org.springframework");
    List<String> prompt = texts(span.value("gen_ai.prompt"), fromSpring);
    return prompt.isEmpty()
        ? null
        : new TextLists(prompt, texts(span.value("gen_ai.completion"), fromSpring));
  }

  @Override
  public @Nullable JsonNode input(Activity activity) {
    return toJson(prompt);
  }

  @Override
  public @Nullable JsonNode output(Activity activity) {
    return toJson(completion);
  }

  /**
   * The question is the last text before any rounds of tools. Each round adds two texts: the
   * model's words, and an empty one for the results.
   */
  @Override
  public List<Utterance> inputMessages(Activity activity) {
    int last = prompt.size() - 1;
    while (last >= 2 && prompt.get(last).isEmpty()) {
      last -= 2;
    }
    return AppValues.text(prompt.get(last), Role.USER);
  }

  @Override
  public @Nullable List<Utterance> outputMessages(Activity activity) {
    return completion.stream()
        .filter(text -> !text.isBlank())
        .findFirst()
        .map(text -> AppValues.text(text, Role.ASSISTANT))
        .orElse(null);
  }

  /**
   * The texts in a list of plain texts. Empty for any other value, such as a list of JSON messages.
   */
  private static List<String> texts(@Nullable AnyValue value, boolean fromSpring) {
    if (value != null && value.hasArrayValue()) {
      List<AnyValue> items = value.getArrayValue().getValuesList();
      return items.stream().allMatch(TextLists::isPlainText)
          ? items.stream().map(AnyValue::getStringValue).toList()
          : List.of();
    }
    if (value == null || !startsWithQuotedText(value)) {
      return List.of();
    }
    String list = value.getStringValue();
    if (list.length() < 4 || !list.endsWith(CLOSE) || list.startsWith("[\"{\\\"")) {
      return List.of();
    }
    // A backslash in Spring's own list is the user's, so that list is not read as JSON.
    if (!fromSpring || list.contains("\",\"")) {
      JsonNode json = JsonText.decode(list).value();
      if (json.isArray()) {
        return json.valueStream().allMatch(JsonNode::isString)
            ? json.valueStream().map(JsonNode::stringValue).toList()
            : List.of();
      }
    }
    return split(list.substring(OPEN.length(), list.length() - CLOSE.length()));
  }

  private static boolean isPlainText(AnyValue item) {
    return item.hasStringValue() && !item.getStringValue().startsWith("{\"");
  }

  private static boolean startsWithQuotedText(AnyValue value) {
    var bytes = value.getStringValueBytes();
    return bytes.size() > 1 && bytes.byteAt(0) == '[' && bytes.byteAt(1) == '"';
  }

  /** A separator inside a text's own quotation, as in {@code say "yes", "no"}, splits nothing. */
  private static List<String> split(String joined) {
    List<String> texts = new ArrayList<>();
    int from = 0;
    boolean quoting = false;
    for (int at = joined.indexOf('"'); at >= 0; at = joined.indexOf('"', Math.max(from, at + 1))) {
      if (!quoting && joined.startsWith(BETWEEN, at)) {
        texts.add(joined.substring(from, at));
        from = at + BETWEEN.length();
      } else {
        quoting = !quoting && (at == from || !Character.isLetterOrDigit(joined.charAt(at - 1)));
      }
    }
    texts.add(joined.substring(from));
    return quoting ? List.of(joined.split(BETWEEN, -1)) : texts;
  }

  private static @Nullable JsonNode toJson(List<String> texts) {
    ArrayNode list = JsonNodeFactory.instance.arrayNode();
    texts.forEach(list::add);
    return texts.isEmpty() ? null : list;
  }
}
