package dev.turnbook.command.ingest.merge;

import java.util.Arrays;

/**
 * One payload of a trace, as the {@link TraceIndex} lists it.
 *
 * @param hasWords whether the conversation's whole share had words when this fragment was added
 * @param superseded whether the spans have since moved or been restated
 */
public record TraceFragment(
    long payload, String conversation, boolean hasWords, boolean superseded, Stage stage) {
  /** How far retention has dealt with a fragment. The numbers are stored, and only rise. */
  public enum Stage {
    WHOLE(0),
    WITHOUT_ATTRIBUTES(1),
    KEPT_LONGER(2),
    TOTALS(3);
    private final int number;

    Stage(int number) {
      this.number = number;
    }

    static Stage numbered(int number) {
      return Arrays.stream(values())
          .filter(stage -> stage.number == number)
          .findFirst()
          .orElseThrow();
    }

    int number() {
      return number;
    }
  }
}
