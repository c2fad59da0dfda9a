package dev.turnbook.api.mcp;

import dev.turnbook.query.paging.Paging;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Disclosure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One call of a tool.
 *
 * @param arguments as the API's query would hold them: as text, with an object's keys after a dot
 */
record ToolRequest(Caller caller, RawParameters arguments, Disclosure disclosure) {
  /** About what the API takes in a query. */
  private static final int MAX_ARGUMENT_CHARS = 8000;

  /** An argument that is null counts as left out. */
  static RawParameters check(List<Parameter> parameters, Map<String, Object> given) {
    List<String> known = parameters.stream().map(Parameter::name).toList();
    for (String name : given.keySet()) {
      if (!known.contains(name)) {
        throw Refusal.invalid(
            "%s is no argument of this tool, which takes %s"
                .formatted(Refusal.quote(name), String.join(", ", known)));
      }
    }
    Map<String, String> arguments = new LinkedHashMap<>();
    for (Parameter parameter : parameters) {
      String name = parameter.name();
      Object value = given.get(name);
      if (value == null) {
        if (parameter.required()) {
          throw Refusal.invalid(name + " is missing");
        }
      } else if (!parameter.isObject()) {
        arguments.put(name, scalar(name, value));
      } else if (value instanceof Map<?, ?> members) {
        members.forEach(
            (key, member) ->
                arguments.put(name + '.' + key, scalar("Each value of " + name, member)));
      } else {
        throw Refusal.invalid(name + " must be an object");
      }
    }
    if (arguments.entrySet().stream()
            .mapToLong(each -> (long) each.getKey().length() + each.getValue().length())
            .sum()
        > MAX_ARGUMENT_CHARS) {
      throw Refusal.invalid(
          "The arguments are longer than %d characters".formatted(MAX_ARGUMENT_CHARS));
    }
    arguments.remove(Parameter.CURSOR.name(), "");
    return new RawParameters(arguments);
  }

  String workspace() {
    return caller.workspace();
  }

  Optional<String> find(String name) {
    return arguments.text(name);
  }

  /** Takes a required argument's name. */
  String get(String name) {
    return find(name).orElseThrow();
  }

  String conversationId() {
    String id = get(Parameter.CONVERSATION_ID.name());
    if (!id.matches("[0-9a-f]{32}")) {
      throw Refusal.invalid(
          "conversationId must be 32 hex digits, not %s. For a chat id, call find_conversation"
              .formatted(Refusal.quote(id)));
    }
    return id;
  }

  int integer(String name, int min, int max, int usual) {
    return arguments
        .integer(name, "\\d{1,9}", min, max, "an integer from %d to %d".formatted(min, max))
        .orElse(usual);
  }

  /** The parts of the cursor, if one is given. */
  Optional<MatchResult> cursor(Pattern form) {
    return find(Parameter.CURSOR.name())
        .map(
            cursor -> {
              Matcher groups = form.matcher(cursor);
              if (!groups.matches()) {
                throw Paging.badCursor();
              }
              return groups;
            });
  }

  private static String scalar(String subject, @Nullable Object value) {
    if (value instanceof String || value instanceof Number || value instanceof Boolean) {
      return value.toString();
    }
    throw Refusal.invalid(subject + " must be a string, number or boolean");
  }
}
