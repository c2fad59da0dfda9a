package dev.turnbook.query.conversation;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.turnbook.query.parameters.RawParameters;
import java.util.List;

/** How much of each turn an answer shows. */
public enum Detail {
  FULL,
  /** Without the steps' inputs and outputs. */
  OUTLINE;

  /** A turn that is read only as it is written, so that an answer holds one at a time. */
  public record ShownTurn(Window.Entry entry, Detail detail) {
    private record Written(
        @JsonUnwrapped TurnView turn,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<SignalView> signals) {}

    @JsonValue
    Object written() {
      return new Written(view(), entry.signals());
    }

    public TurnView view() {
      return requireNonNull(detail == FULL ? entry.turn() : entry.outline());
    }
  }

  static Detail parse(RawParameters raw) {
    return raw.choice("detail", values()).orElse(FULL);
  }

  public List<ShownTurn> of(List<Window.Entry> turns) {
    return turns.stream().map(entry -> new ShownTurn(entry, this)).toList();
  }
}
