package dev.turnbook.shared.message;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A message built from traces. Imported messages are kept as the JSON that was sent. */
public record Message(Role role, List<Part> parts) {
  public static Message of(Role role, String text) {
    return new Message(role, List.of(new Part.Text(text)));
  }

  /** The text parts, a line each; null when there are none. */
  public @Nullable String text() {
    if (parts.size() == 1 && parts.get(0) instanceof Part.Text only) {
      return only.content();
    }
    List<String> texts =
        parts.stream()
            .filter(Part.Text.class::isInstance)
            .map(part -> ((Part.Text) part).content())
            .toList();
    return texts.isEmpty() ? null : String.join("\n", texts);
  }
}
