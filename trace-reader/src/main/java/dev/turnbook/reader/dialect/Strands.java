package dev.turnbook.reader.dialect;

import dev.turnbook.reader.shape.AppValues;
import dev.turnbook.reader.shape.BlockLists;
import dev.turnbook.reader.shape.Piece;
import dev.turnbook.reader.shape.Utterance;
import dev.turnbook.shared.message.Role;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Strands Agents, in Python and TypeScript. Its messages are {@link GenAiMessageEvents} or the
 * GenAI attributes, and its tools {@link GenAiToolMessages}.
 */
record Strands(SpanFields fields, boolean isAgent) implements Dialect {
  private static final String NAME = "strands-agents";

  static @Nullable Dialect recognise(SpanFields span) {
    return span.span().origin().scopeName().startsWith("strands.")
            || NAME.equals(span.nameOrId("gen_ai.system", "gen_ai.provider.name"))
        ? new Strands(span, "invoke_agent".equals(span.nameOrId("gen_ai.operation.name")))
        : null;
  }

  /** An agent's result is plain text, whatever it looks like. Python ends it with a line feed. */
  @Override
  public @Nullable List<Utterance> outputMessages(Activity activity) {
    String result = isAgent ? result() : null;
    return result == null
        ? null
        : AppValues.text(
            result.endsWith("\n") ? result.substring(0, result.length() - 1) : result,
            Role.ASSISTANT);
  }

  private @Nullable String result() {
    SpanFields choice = fields.lastEvent("gen_ai.choice");
    if (choice != null) {
      String text = choice.nameOrId("message");
      return text != null && text.startsWith("[{") && BlockLists.isBlockList(choice.at("message"))
          ? null
          : text;
    }
    List<Utterance> said =
        UtteranceReader.messages(
            GenAiAttributes.withMessages(fields), GenAiAttributes.OUTPUT, Role.ASSISTANT);
    List<Piece> pieces = said == null || said.size() != 1 ? List.of() : said.get(0).pieces();
    return pieces.size() == 1 && pieces.get(0) instanceof Piece.Words words ? words.text() : null;
  }

  /**
   * An agent's counts accumulate across turns, so they must not fill in what its model calls leave
   * out.
   */
  @Override
  public @Nullable Long tokens(TokenKind kind) {
    return isAgent && kind != TokenKind.INPUT && kind != TokenKind.OUTPUT ? Long.valueOf(0) : null;
  }
}
