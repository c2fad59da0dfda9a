package dev.turnbook.webapp.list;

import com.google.common.collect.Streams;
import dev.turnbook.webapp.page.DayRange;
import dev.turnbook.webapp.page.PageQuery;
import dev.turnbook.webapp.page.ViewerZone;
import java.util.List;
import java.util.stream.Stream;

/** A parameter of the list's address, with its name on the screen. */
public record ListField(String name, String label) {
  /** Begins the name of each filter on imported metadata. */
  static final String METADATA = "metadata.";

  /** The form gives a new metadata filter as a key and a value. */
  static final String METADATA_KEY = "metadataKey";

  static final String METADATA_VALUE = "metadataValue";

  public static final List<Flag> FLAGS =
      List.of(
          new Flag("failed", "Failed", "Not failed"),
          new Flag("failedStep", "Has a failed step", "Has no failed step"),
          new Flag("differs", "Differs", "Does not differ"),
          new Flag("reimported", "Imported more than once", "Imported at most once"));

  /** The fields that ask for one exact value. */
  static final List<ListField> EXACT =
      List.of(
          new ListField("externalId", "Chat id"),
          new ListField("userId", "User"),
          new ListField("agentName", "Agent"),
          new ListField("agentVersion", "Agent version"),
          new ListField("environment", "Environment"),
          new ListField("channel", "Channel"),
          new ListField("intent", "Intent"),
          new ListField("topic", "Topic"),
          new ListField("tool", "Tool"),
          new ListField("model", "Model"));

  /** The fields under "More filters", in order. */
  public static final List<ListField> MORE =
      Stream.of(
              List.of(
                  new ListField("first", DayRange.FIRST_LABEL),
                  new ListField("last", DayRange.LAST_LABEL)),
              EXACT,
              List.of(
                  new ListField("score", "Score name"),
                  new ListField("scoreLabel", "Score label"),
                  new ListField("scoreMin", "Score at least"),
                  new ListField("scoreMax", "Score at most"),
                  new ListField("reviewedBy", "Reviewed by"),
                  new ListField("notReviewedBy", "Not reviewed by"),
                  new ListField(METADATA_KEY, "Metadata key"),
                  new ListField(METADATA_VALUE, "Metadata value")))
          .flatMap(List::stream)
          .toList();

  /** What only links set, and the form passes on unseen. */
  private static final List<ListField> OF_LINKS =
      Stream.concat(
              Stream.of(
                  new ListField("from", "Started from"),
                  new ListField("to", "Started before"),
                  new ListField(ViewerZone.FIELD, "Time zone"),
                  new ListField("cause", "Cause"),
                  new ListField("limit", "Page size")),
              TurnConditions.PARAMETERS.stream().map(name -> new ListField(name, name)))
          .toList();

  static final List<ListField> ALL =
      Streams.concat(
              Stream.of(
                  new ListField("q", "Search"),
                  new ListField("source", "Source"),
                  new ListField("signal", "Signal"),
                  new ListField("sort", "Order")),
              FLAGS.stream().map(flag -> new ListField(flag.name, flag.label)),
              MORE.stream(),
              OF_LINKS.stream())
          .toList();

  /** A checkbox. Only a link can ask for its opposite. */
  public record Flag(String name, String label, String oppositeLabel) {
    public boolean isNegated(PageQuery query) {
      return query.get(name).equalsIgnoreCase("false");
    }

    public String words(PageQuery query) {
      return isNegated(query) ? oppositeLabel : label;
    }
  }

  static boolean isKnown(String name) {
    return name.startsWith(METADATA) || isAmong(ALL, name);
  }

  static boolean isPassedOn(String name) {
    return name.startsWith(METADATA) || isAmong(OF_LINKS, name);
  }

  static boolean isAmong(List<ListField> fields, String name) {
    return fields.stream().anyMatch(field -> field.name.equals(name));
  }

  public boolean isDay() {
    return name.equals("first") || name.equals("last");
  }
}
