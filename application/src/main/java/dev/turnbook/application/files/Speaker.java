package dev.turnbook.application.files;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Who a CSV row is from, and the usual words for each. */
enum Speaker {
  USER(
      "user|enduser|human|customer|client|visitor|caller|guest|contact|lead|requester|inbound|incoming"),
  ASSISTANT(
      "(ai|virtual|automated|human|live|support)?(assistant|agent)|(chat|agent)?bot|ai|model|llm|gpt|chatgpt|claude|operator|support|admin|staff|outbound|outgoing"),
  TOOL("tool|function"),
  SYSTEM("system|developer");

  private final Pattern words;

  Speaker(String words) {
    this.words = Pattern.compile(words);
  }

  static Optional<Speaker> called(String word) {
    String plain = ColumnKind.plain(word);
    return Stream.of(values()).filter(each -> each.words.matcher(plain).matches()).findFirst();
  }

  String role() {
    return name().toLowerCase(Locale.ROOT);
  }
}
