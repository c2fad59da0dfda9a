package dev.turnbook.cli.suites;

import com.google.common.base.Strings;
import dev.turnbook.command.http.body.BodyLimit;
import dev.turnbook.shared.failure.Refusal;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Turns a suite's YAML into the API's JSON. A value's field decides its type, so {@code no} and
 * {@code 1.10} stay the text that was typed. Text that YAML would silently cut is refused.
 */
final class SuiteYaml {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
  private static final Set<String> NUMBER_FIELDS =
      Set.of("version", "messages", "maxTurns", "atLeast", "turn");
  private static final Pattern NUMBER =
      Pattern.compile("\\d{1,18}|\\d{0,18}\\.\\d{1,18}([eE]-\\d{1,3})?");

  /** As after "Refund order" in {@code Refund order #7}. A real comment has a space after its #. */
  private static final Pattern DOUBTFUL_COMMENT = Pattern.compile("\\s*#[^\\s#]");

  private static final int MAX_DEPTH = 10;

  private final List<String> lines;

  /** Aliases can make a small file stand for a huge one. */
  private long charactersLeft = BodyLimit.STANDARD.bytes();

  private SuiteYaml(String text) {
    lines = text.lines().toList();
  }

  static JsonNode parse(String text) {
    LoadSettings settings =
        LoadSettings.builder()
            .setSchema(new FailsafeSchema())
            // The parser fails on an emoji that lies across the end of its buffer.
            .setBufferSize(text.length() + 1)
            .setCodePointLimit(Integer.MAX_VALUE)
            .setMaxAliasesForCollections(Integer.MAX_VALUE)
            .build();
    try {
      return new Compose(settings)
          .composeString(text)
          .map(root -> new SuiteYaml(text).convert(root, "", 0))
          .orElseGet(JSON::missingNode);
    } catch (MarkedYamlEngineException e) {
      throw Refusal.invalid(
          "Line %d is not valid YAML: %s%s"
              .formatted(line(e.getProblemMark()), e.getProblem(), context(e)));
    } catch (ReaderException e) {
      String upToIt = text.substring(0, text.indexOf(e.getCodePoint()) + 1);
      throw Refusal.invalid(
          "Line %d has the character U+%04X, which YAML does not allow."
              .formatted(upToIt.lines().count(), e.getCodePoint()));
    } catch (YamlEngineException e) {
      throw Refusal.invalid("It is not valid YAML: " + e.getMessage());
    }
  }

  /** An unclosed quote is noticed only at the file's end, so its start is named too. */
  private static String context(MarkedYamlEngineException e) {
    return Strings.isNullOrEmpty(e.getContext()) || e.getContextMark().isEmpty()
        ? ""
        : ", %s from line %d".formatted(e.getContext(), line(e.getContextMark()));
  }

  private JsonNode convert(Node node, String field, int depth) {
    charactersLeft -= 1 + (node instanceof ScalarNode text ? text.getValue().length() : 0);
    if (depth > MAX_DEPTH || charactersLeft < 0) {
      throw fault(node, "makes the suite too deep or too large");
    }
    if (!node.getTag().getValue().startsWith(Tag.PREFIX)) {
      throw fault(node, "has a text that begins with !. Put the text in quotes");
    }
    if (node instanceof ScalarNode scalar) {
      return scalar(scalar, field);
    }
    if (node instanceof SequenceNode sequence) {
      ArrayNode items = JSON.arrayNode();
      sequence.getValue().forEach(item -> items.add(convert(item, field, depth + 1)));
      return items;
    }
    if (field.equals("script")) {
      throw fault(node, "has a message with a colon or braces. Put the message in quotes");
    }
    ObjectNode fields = JSON.objectNode();
    for (NodeTuple entry : ((MappingNode) node).getValue()) {
      if (!(entry.getKeyNode() instanceof ScalarNode key)) {
        throw fault(node, "has brackets or braces where a field's name belongs");
      }
      if (fields.has(key.getValue())) {
        throw fault(key, "repeats the field " + Refusal.quote(key.getValue()));
      }
      fields.set(key.getValue(), convert(entry.getValueNode(), key.getValue(), depth + 1));
    }
    return fields;
  }

  private JsonNode scalar(ScalarNode node, String field) {
    String text = node.getValue();
    if (!node.isPlain()) {
      return JSON.stringNode(text);
    }
    if (NUMBER_FIELDS.contains(field) && NUMBER.matcher(text).matches()) {
      return JSON.numberNode(new BigDecimal(text));
    }
    if (DOUBTFUL_COMMENT.matcher(restOfLine(node)).lookingAt()) {
      throw fault(
          node,
          "has a # that YAML takes for a comment. Put the text in quotes, or a space after the # of a comment");
    }
    return text.isEmpty() ? JSON.nullNode() : JSON.stringNode(text);
  }

  private String restOfLine(Node node) {
    Mark end = node.getEndMark().orElseThrow();
    String line = end.getLine() < lines.size() ? lines.get(end.getLine()) : "";
    return line.indexOf('#') < 0 ? "" : line.substring(line.offsetByCodePoints(0, end.getColumn()));
  }

  private static Refusal fault(Node node, String what) {
    return Refusal.invalid("Line %d %s.".formatted(line(node.getStartMark()), what));
  }

  private static int line(Optional<Mark> mark) {
    return mark.orElseThrow().getLine() + 1;
  }
}
