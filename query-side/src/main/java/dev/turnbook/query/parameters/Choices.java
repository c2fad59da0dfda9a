package dev.turnbook.query.parameters;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a query parameter that names a constant of an enum, in any letter case. */
public final class Choices {
  private Choices() {}

  public static <E extends Enum<E>> E parse(String name, @Nullable String text, E[] choices) {
    for (E choice : choices) {
      if (choice.name().equalsIgnoreCase(text)) {
        return choice;
      }
    }
    List<String> labels =
        Stream.of(choices).map(choice -> choice.name().toLowerCase(Locale.ROOT)).toList();
    int last = labels.size() - 1;
    String expected = String.join(", ", labels.subList(0, last)) + " or " + labels.get(last);
    throw RawParameters.refusal(name, expected, text);
  }
}
