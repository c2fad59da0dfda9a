package dev.turnbook.query.figures.facts;

import static java.util.Objects.requireNonNullElse;

import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An error's text without the parts that vary from one time to the next. */
final class ErrorPattern {
  private static final String ANY = "<*>";
  private static final int MAX_READ = 2000;

  /** In a JSON or Python object, these keys hold the error itself. */
  private static final Set<String> TELLING_KEYS =
      Set.of("error", "message", "msg", "type", "code", "status", "detail", "reason");

  private static final String QUOTED =
      "\"(?:[^\"\\\\]++|\\\\.)*+\"|(?<![\\p{L}\\d])'(?:[^'\\\\]++|\\\\.)*+'|`[^`]*+`|“[^”]*+”|‘[^’]*+’";
  private static final Pattern MEMBER_OR_QUOTED =
      Pattern.compile(
          "(?<key>[{,] ?[\"'](?<name>[\\w-]++)[\"'] ?: ?)(?<value>" + QUOTED + ")?|" + QUOTED);

  private static final String MONTH =
      "(?:(?:Jan|Febr?)(?:uary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Oct(?:ober)?|(?:Sept?|Nov|Dec)(?:ember)?)";
  private static final Pattern VARIABLE =
      Pattern.compile(
          String.join(
              "|",
              "\\b[A-Za-z][A-Za-z\\d+]*+://[^\\s\"']*[^\\s\"'.,;:)\\]}]", // URL
              "(?<![\\w.+-])[\\w.+-]++@[\\w-]++(?:\\.[\\w-]++)*+", // email address
              "(?<![\\w.-])[\\w-]++(?:\\.[\\w-]++)++:\\d{2,5}\\b", // host and port
              "(?<![\\w:])(?:\\p{XDigit}{0,4}:){2,7}\\p{XDigit}{1,4}\\b", // IPv6 address
              "\\b(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? )?(?:\\d\\d? )?" + MONTH + " \\d++", // date
              "(?<=\\d) [AP]M\\b",
              "(?<![\\w-])(?=[\\w-]*\\d)[\\w-]++", // number, or id with a digit
              "\\b[a-z]{2,8}_(?=[a-z]*[A-Z])[A-Za-z]{16,}+\\b", // prefixed id without one
              "\\b\\p{XDigit}{8,}+\\b"));
  private static final Pattern RUN = Pattern.compile("<\\*>(?:[ .,:/+-]{0,2}<\\*>)++");
  private static final Pattern WHITE_SPACE = Pattern.compile("\\s++");

  private ErrorPattern() {}

  static String of(String error) {
    String text =
        WHITE_SPACE
            .matcher(error.substring(0, Math.min(error.length(), MAX_READ)))
            .replaceAll(" ")
            .strip();
    return GroupKeys.shortened(
        RUN.matcher(VARIABLE.matcher(withoutQuoted(text)).replaceAll(ANY)).replaceAll(ANY));
  }

  private static String withoutQuoted(String text) {
    Matcher found = MEMBER_OR_QUOTED.matcher(text);
    return found.replaceAll(match -> Matcher.quoteReplacement(kept(found)));
  }

  private static String kept(Matcher found) {
    String key = found.group("key");
    String value = found.group("value");
    if (key == null || value == null) {
      return requireNonNullElse(key, ANY);
    }
    if (!TELLING_KEYS.contains(found.group("name"))) {
      return key + ANY;
    }
    String quote = value.substring(0, 1);
    String inside = value.substring(1, value.length() - 1).replace('\\' + quote, quote);
    return key + quote + withoutQuoted(inside) + value.substring(value.length() - 1);
  }
}
