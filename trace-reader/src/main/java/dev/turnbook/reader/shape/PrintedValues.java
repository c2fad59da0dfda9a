package dev.turnbook.reader.shape;

import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Tells a value that a program printed from text that somebody wrote. */
final class PrintedValues {
  /** Longer text is not parsed, since its tree would count against no limit on memory. */
  private static final int LONGEST_PARSED = 1 << 20;

  private static final int LONGEST_OPAQUE = 300;

  /** What Python, JavaScript and Java print for an object that does not describe itself. */
  private static final Pattern OPAQUE =
      Pattern.compile(
          "<[\\w.]+( object)?( [\\w.<>]+)? at 0x\\p{XDigit}+>"
              + "|<[\\w.]+ object>"
              + "|<\\w*(Response|Stream|[Gg]enerator)(>| [^<>]*\\[\\d{3}[^<>]*>| status_code=.*>)"
              + "|\\[object [A-Z]\\w*]"
              + "|([a-z]\\w*\\.)+[A-Z][\\w$]*@\\p{XDigit}{5,8}");

  /** Only classes that carry messages count, since {@code Point(x=1)} may well be an answer. */
  private static final Pattern OBJECT =
      Pattern.compile(
          "\\[?(?=[A-Z])\\w{0,40}(Message|Chunk|Block|Content|Request|Response|Result|Input|Output"
              + "|Event|Completion|Prediction|State|Finish|Item|Reply|Answer)"
              + " ?[(\\[{]\\s{0,9}\\w{1,64} ?=");

  private static final Pattern COLLECTION = Pattern.compile("\\[?\\{'|\\[\\('");

  /** How the OpenAI Agents SDK prints the result of a run. */
  private static final Pattern RUN_RESULT = Pattern.compile("RunResult(Streaming)?:\n- ");

  private PrintedValues() {}

  /**
   * A printed value as JSON. Null for any other text, and a missing node for an opaque object such
   * as {@code <Foo at 0x1f>}.
   */
  static @Nullable JsonNode parse(String text) {
    if (isOpaque(text)) {
      return MissingNode.getInstance();
    }
    if (OBJECT.matcher(text).lookingAt()) {
      JsonNode fields = parseWhole(text);
      return fields == null && endsLikeAnObject(text) ? MissingNode.getInstance() : fields;
    }
    if (PythonText.startsWithField(text)) {
      JsonNode fields = parseWhole(text);
      boolean isModel =
          fields != null && fields.size() > 1 && fields.valueStream().anyMatch(JsonNode::isString);
      return isModel ? fields : null;
    }
    return COLLECTION.matcher(text).lookingAt() ? parseWhole(text) : null;
  }

  static boolean isOpaque(String text) {
    boolean mayBeAddress =
        text.length() <= LONGEST_OPAQUE
            && (text.endsWith(">") || text.endsWith("]") || text.indexOf('@') > 0);
    return (mayBeAddress && OPAQUE.matcher(text).matches())
        || (text.startsWith("Run") && RUN_RESULT.matcher(text).lookingAt());
  }

  /** Whether the text begins as a printed object, and not as a dictionary or a list of those. */
  static boolean isObject(String text) {
    return OBJECT.matcher(text).lookingAt()
        || (text.startsWith("content=") && text.contains(" additional_kwargs="));
  }

  /** Like {@link #parse}, but also reads JSON. */
  static @Nullable JsonNode parseWithJson(String text) {
    JsonNode json =
        text.length() <= LONGEST_PARSED && JsonText.startsLikeStructure(text)
            ? JsonText.decode(text).value()
            : MissingNode.getInstance();
    return json.isContainer() ? json : parse(text);
  }

  private static @Nullable JsonNode parseWhole(String text) {
    return text.length() <= LONGEST_PARSED ? PythonText.parse(text) : null;
  }

  private static boolean endsLikeAnObject(String text) {
    return Stream.of(")", "]", "}", "...").anyMatch(text::endsWith);
  }
}
