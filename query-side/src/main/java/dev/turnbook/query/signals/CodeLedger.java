package dev.turnbook.query.signals;

import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Follows which codes an agent was given and which it used, in the order of a chat. */
final class CodeLedger {
  private static final int MAX_KNOWN = 2000;
  private static final int MAX_PROMPT_CHARS = 4 << 20;
  private static final Splitter AT_FENCES = Splitter.on("```");

  private final Set<Integer> sourced = new HashSet<>();
  private final List<CodeUse.Unsourced> unsourced = new ArrayList<>();
  private Set<Integer> ofExchange = new HashSet<>();

  /** Prompts repeat a whole chat, so they are read only for a code that nothing else gave. */
  private final Deque<Supplier<JsonNode>> unreadPrompts = new ArrayDeque<>();

  private @Nullable Set<JsonNode> readParts;
  private long promptChars;
  private boolean hasGaps;

  void given(String text) {
    Codes.forEachKey(text, this::know);
  }

  void given(JsonNode value) {
    forEachText(value, any -> true, this::given);
  }

  void prompted(Supplier<JsonNode> prompt) {
    unreadPrompts.push(prompt);
  }

  /** Notes that the agent was given something that the record lacks. */
  void gap() {
    hasGaps = true;
  }

  void said(String text) {
    boolean inCodeBlock = false;
    for (String piece : text.contains("```") ? AT_FENCES.split(text) : List.of(text)) {
      boolean isProse = !inCodeBlock;
      Codes.forEachWord(
          piece,
          (start, end) ->
              use(
                  piece,
                  start,
                  end,
                  CodeUse.Unsourced.IN_WORDS,
                  () -> isProse && CodeSense.isCodeInWords(piece, start, end)));
      inCodeBlock = !inCodeBlock;
    }
  }

  /**
   * Only an argument that is nothing but a code counts. Agents work out numbers, and free text is
   * their own: a thought, a query, a program.
   */
  void passed(JsonNode arguments, int call) {
    passed("", arguments, call);
  }

  /** Ends an exchange. What it gave stays known to the next. */
  CodeUse endExchange(CodeUse.Sight sight) {
    boolean tooMany = ofExchange.size() > MAX_KNOWN;
    CodeUse use =
        new CodeUse(
            CodeUse.pack(tooMany ? Set.of() : ofExchange),
            hasGaps ? List.of() : List.copyOf(unsourced),
            hasGaps || tooMany ? CodeUse.Sight.GAPS : sight);
    ofExchange = new HashSet<>();
    unsourced.clear();
    return use;
  }

  private void passed(String name, JsonNode value, int call) {
    if (value.isString()) {
      String text = value.stringValue();
      Codes.forEachWord(
          text,
          (start, end) ->
              use(
                  text,
                  start,
                  end,
                  call,
                  () ->
                      end == text.length()
                          && start == (text.startsWith("#") ? 1 : 0)
                          && CodeSense.isCodeInArgument(name, text.substring(start))));
    } else if (value.isObject()) {
      value.forEachEntry((inner, member) -> passed(inner, member, call));
    } else {
      value.forEach(item -> passed(name, item, call));
    }
  }

  private void know(int key) {
    sourced.add(key);
    ofExchange.add(key);
  }

  /**
   * A word is known once it is used, as it is in the next prompt. So a code is reported only the
   * first time, and a key that the agent had to make up is not reported when it is told later.
   */
  private void use(String text, int start, int end, int call, BooleanSupplier isCode) {
    int key = Codes.key(text, start, end);
    if (sourced.contains(key)) {
      return;
    }
    if (!hasGaps && unsourced.size() < CodeUse.MAX_UNSOURCED && isCode.getAsBoolean()) {
      if (isInPrompt(key)) {
        return;
      }
      unsourced.add(new CodeUse.Unsourced(new Codes.Code(text.substring(start, end), key), call));
    }
    know(key);
  }

  private boolean isInPrompt(int key) {
    while (!sourced.contains(key) && !unreadPrompts.isEmpty() && !hasGaps) {
      if (readParts == null) {
        readParts = Sets.newIdentityHashSet();
      }
      forEachText(
          unreadPrompts.pop().get(),
          readParts::add,
          text -> {
            promptChars += text.length();
            Codes.forEachKey(text, sourced::add);
          });
      hasGaps = promptChars > MAX_PROMPT_CHARS;
    }
    return sourced.contains(key);
  }

  private static void forEachText(
      JsonNode value, Predicate<JsonNode> enters, Consumer<String> reader) {
    if (value.isString() || value.isIntegralNumber()) {
      reader.accept(value.asString());
    } else if (value.isContainer() && enters.test(value)) {
      if (value.isObject()) {
        value.propertyNames().forEach(reader);
      }
      value.forEach(inner -> forEachText(inner, enters, reader));
    }
  }
}
