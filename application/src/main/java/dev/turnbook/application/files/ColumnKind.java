package dev.turnbook.application.files;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a CSV column or a JSON field holds, and the usual names for it. */
enum ColumnKind {
  CHAT(
      "externalid",
      "(conversation|conv|convo|chat|session|thread|dialog|dialogue)(id|sid|uuid|key|number|no)",
      "conversation|chat|session|thread|dialog|dialogue",
      "(ticket|case|call|transcript|interaction)(id|number|no)?"),
  ROLE(
      "(message|sender|author|speaker|actor|participant)?role",
      "(sender|author|speaker|actor|participant)type",
      "speaker|sender|author|from|sentby|who|actor|participant",
      "direction"),
  TEXT("(message|msg)?(text|content|body)", "message|msg|utterance", "comment(text|body)?"),
  TIME(
      "(message)?(timestamp|datetime|createdat|sentat|createtime|createdtime|unixtime)(utc|ms)?",
      "(message|sent|created)?(date|time)(utc)?|date(created|sent)|created|sent|ts|epoch"),
  /** A message's place in its chat. */
  NUMBER(
      "(message|msg)?(seq|sequence|position)(number|no)?|(message|msg)(index|number|no)",
      "turn(index|number|no)?",
      "index"),
  QUESTION(
      "(user|customer)?(question|prompt|query)|(user|customer)(message|input|text)",
      "input|message",
      "user|human"),
  ANSWER(
      "(assistant|agent|bot|ai|model)?(answer|response|reply|completion)|(assistant|agent|bot|ai)(message|output|text)",
      "output",
      "assistant|bot"),
  /** The list of a chat's messages. Only JSON files have it. */
  MESSAGES("messages");

  private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{N}]");

  /** Patterns for the usual names, the surest first. */
  @SuppressWarnings("ImmutableEnumChecker") // Stream.toList is immutable.
  private final List<Pattern> usualNames;

  ColumnKind(String... usualNames) {
    this.usualNames = Stream.of(usualNames).map(Pattern::compile).toList();
  }

  /** A name without its letter case, spaces and punctuation. */
  static String plain(String name) {
    String composed = Normalizer.normalize(name, Normalizer.Form.NFKC);
    String letters = PUNCTUATION.matcher(composed).replaceAll("").toLowerCase(Locale.ROOT);
    return letters.isEmpty() ? name.strip() : letters;
  }

  /** The names that match the surest pattern that matches any. Several names mean a doubt. */
  List<String> usualAmong(List<String> names) {
    return usualNames.stream()
        .map(usual -> names.stream().filter(name -> usual.matcher(plain(name)).matches()).toList())
        .filter(found -> !found.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
