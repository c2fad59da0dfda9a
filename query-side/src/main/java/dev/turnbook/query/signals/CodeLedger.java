package dev.turnbook.query.signals;

import com.google.common.collect.Sets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** Follows which codes an agent was given and which it used, in the order of a chat. */
final class CodeLedger {
  private static final int MAX_KNOWN = 2000;
  private static final int MAX_UNSOURCED = 20;
  private static final int MAX_PROMPT_CHARS = 4 << 20;

  private final Set<Integer> sourced = new HashSet<>();
  private final Set<Integer> ofExchange = new HashSet<>();
  private final List<CodeUse.Unsourced> unsourced = new ArrayList<>();

  /** Prompts repeat a whole chat, so they are read only for a code that nothing else gave. */
  private final Deque<Supplier<JsonNode>> unreadPrompts = new ArrayDeque<>();

  private final Set<JsonNode> readParts = Sets.newIdentityHashSet();
  private long promptChars;
  private boolean hasGaps;

  void given(String text) {
    Codes.forEachIn(text, this::know);
  }

  void given(JsonNode value) {
    forEachText(value, true, any -> true, this::given);
  }

  void prompted(Supplier<JsonNode> prompt) {
    unreadPrompts.push(prompt);
  }

  /** Notes that the agent was given something that the record lacks. */
  void gap() {
    hasGaps = true;
  }

  void said(String text) {
    Codes.forEachIn(text, code -> use(code, CodeUse.Unsourced.IN_WORDS));
  }

  /** Numbers are passed over, since agents work those out. */
  void passed(JsonNode arguments, int call) {
    forEachText(
        arguments, false, any -> true, text -> Codes.forEachIn(text, code -> use(code, call)));
  }

  /** Ends an exchange. What it gave stays known to the next. */
  CodeUse endExchange(CodeUse.Sight sight) {
    boolean tooMany = ofExchange.size() > MAX_KNOWN;
    CodeUse use =
        new CodeUse(
            CodeUse.pack(tooMany ? Set.of() : ofExchange),
            hasGaps ? List.of() : List.copyOf(unsourced),
            hasGaps || tooMany ? CodeUse.Sight.GAPS : sight);
    ofExchange.clear();
    unsourced.clear();
    return use;
  }

  private void know(Codes.Code code) {
    sourced.add(code.key());
    ofExchange.add(code.key());
  }

  /** A code is known once it is used, so that it is reported only the first time. */
  private void use(Codes.Code code, int call) {
    if (!sourced.contains(code.key()) && code.namesSomething() && !isInPrompt(code)) {
      if (unsourced.size() < MAX_UNSOURCED) {
        unsourced.add(new CodeUse.Unsourced(code, call));
      }
      know(code);
    }
  }

  private boolean isInPrompt(Codes.Code code) {
    while (!sourced.contains(code.key()) && !unreadPrompts.isEmpty() && !hasGaps) {
      forEachText(
          unreadPrompts.pop().get(),
          true,
          readParts::add,
          text -> {
            promptChars += text.length();
            Codes.forEachIn(text, found -> sourced.add(found.key()));
          });
      hasGaps = promptChars > MAX_PROMPT_CHARS;
    }
    return sourced.contains(code.key());
  }

  private static void forEachText(
      JsonNode value, boolean withNumbers, Predicate<JsonNode> enters, Consumer<String> reader) {
    if (value.isString() || (withNumbers && value.isIntegralNumber())) {
      reader.accept(value.asString());
    } else if (value.isContainer() && enters.test(value)) {
      if (value.isObject()) {
        value.propertyNames().forEach(reader);
      }
      value.forEach(inner -> forEachText(inner, withNumbers, enters, reader));
    }
  }
}
