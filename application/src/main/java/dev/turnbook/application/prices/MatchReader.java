package dev.turnbook.application.prices;

import com.google.re2j.Pattern;
import dev.turnbook.command.http.body.UserRegex;
import dev.turnbook.shared.failure.Refusal;
import java.util.List;
import java.util.Locale;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** Reads the match clauses of one list. Each tests a name that is in lower case. */
final class MatchReader {
  private static final String FORM =
      "an object with one of equals, starts_with, ends_with, contains, regex, or, and";

  /** Bounds the memory of a list's expressions, and the time to try them all. */
  private static final int MAX_REGEX_SIZE = 20_000;

  private int regexSize;

  /** A clause that is left out matches nothing. */
  Predicate<String> readOptional(JsonField clause) {
    return clause.isPresent() ? read(clause) : name -> false;
  }

  Predicate<String> read(JsonField clause) {
    if (!clause.value().isObject() || clause.value().size() != 1) {
      throw clause.mustBe(FORM);
    }
    String kind = clause.value().propertyNames().iterator().next();
    JsonField operand = clause.get(kind);
    return switch (kind) {
      case "equals" -> comparing(operand, String::equals);
      case "starts_with" -> comparing(operand, String::startsWith);
      case "ends_with" -> comparing(operand, String::endsWith);
      case "contains" -> comparing(operand, String::contains);
      case "regex" -> searching(operand);
      case "or" -> {
        List<Predicate<String>> clauses = readAll(operand);
        yield name -> clauses.stream().anyMatch(each -> each.test(name));
      }
      case "and" -> {
        List<Predicate<String>> clauses = readAll(operand);
        yield name -> clauses.stream().allMatch(each -> each.test(name));
      }
      default -> throw clause.mustBe(FORM);
    };
  }

  private List<Predicate<String>> readAll(JsonField clauses) {
    if (clauses.value().isEmpty()) {
      throw clauses.mustBe("an array of at least one clause");
    }
    return clauses.items().stream().map(this::read).toList();
  }

  private static Predicate<String> comparing(JsonField operand, BiPredicate<String, String> test) {
    String text = operand.text().toLowerCase(Locale.ROOT);
    return name -> test.test(name, text);
  }

  private Predicate<String> searching(JsonField regex) {
    Pattern pattern = UserRegex.compile(regex.path(), regex.text());
    regexSize += pattern.programSize();
    if (regexSize > MAX_REGEX_SIZE) {
      throw Refusal.invalid(
          regex.path() + " is one regular expression too many; use equals or starts_with for some");
    }
    return name -> pattern.matcher(name).find();
  }
}
