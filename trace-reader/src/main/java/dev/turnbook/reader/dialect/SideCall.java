package dev.turnbook.reader.dialect;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Work that a chat app does beside the chat: a title, tags or suggested questions. No convention
 * marks it, so it is known by the name of its span, function or agent. Its prompt is no sign, since
 * a user may ask for a title too.
 */
record SideCall() implements Dialect {
  private static final String VERB = "(auto|gen|generate|create|make|update)";
  private static final String CHAT = "(chat|conversation|thread|session)";
  private static final String MAKER = "(gen|generation|generator|run)";

  /** Matches a name in lower case, without its separators. */
  private static final Pattern NAME =
      Pattern.compile(
          String.join(
              "|",
              VERB + CHAT + "?title(fromusermessage)?",
              CHAT + "title" + MAKER + "?",
              "title" + MAKER,
              "(suggest|summari[sz]e)" + CHAT + "title",
              "generate" + CHAT + "(name|tags)",
              "(auto)?name" + CHAT,
              CHAT + "naming",
              "(generate)?(suggested|followup)questions?" + MAKER,
              "generate(suggestedquestions|followupquestions|followups)",
              "suggestedquestions?",
              "(followup|tags)generation"));

  /** Every such name contains one of these, so most spans never need the slower pattern. */
  private static final List<String> HINTS =
      List.of("itle", "ITLE", "ame", "aming", "uggested", "ollow", "ags");

  private static final Pattern QUALIFIER = Pattern.compile("[./:]|(?<=invoke_agent) ");
  private static final Pattern SEPARATOR = Pattern.compile("[-_ ]");
  private static final int MAX_NAME = 100;

  static @Nullable Dialect recognise(SpanFields span) {
    return isSideCallName(span.name())
            || isSideCallName(span.nameOrId("ai.telemetry.functionId", "gen_ai.agent.name"))
        ? new SideCall()
        : null;
  }

  @Override
  public boolean isSideCall() {
    return true;
  }

  private static boolean isSideCallName(@Nullable String name) {
    if (name == null || name.length() > MAX_NAME || !hasHint(name)) {
      return false;
    }
    return QUALIFIER
        .splitAsStream(name.toLowerCase(Locale.ROOT))
        .anyMatch(part -> NAME.matcher(SEPARATOR.matcher(part).replaceAll("")).matches());
  }

  private static boolean hasHint(String name) {
    for (int i = 0; i < HINTS.size(); i++) {
      if (name.contains(HINTS.get(i))) {
        return true;
      }
    }
    return false;
  }
}
