package dev.turnbook.webapp.list;

import com.google.common.collect.Streams;
import dev.turnbook.query.conversation.ConversationSort;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.webapp.page.PageQuery;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The list's filters, under the API's names, as the page's form and address hold them. */
public record ListFilters(PageQuery query) {
  /** The fields under "More filters", in order. */
  private static final List<Field> MORE =
      List.of(
          new Field("externalId", "Chat id"),
          new Field("from", "Started from"),
          new Field("to", "Started before"),
          new Field("timeZone", "Time zone (else UTC)"),
          new Field("tool", "Tool"),
          new Field("model", "Model"),
          new Field("userId", "User"),
          new Field("agentName", "Agent"),
          new Field("agentVersion", "Agent version"),
          new Field("environment", "Environment"),
          new Field("channel", "Channel"),
          new Field("intent", "Intent"),
          new Field("score", "Score name"),
          new Field("scoreLabel", "Score label"),
          new Field("scoreMin", "Score at least"),
          new Field("scoreMax", "Score at most"));

  private static final Set<String> OTHERS =
      Set.of(
          "q",
          "source",
          "failed",
          "failedStep",
          "differs",
          "reimported",
          "sort",
          "limit",
          "cursor");
  private static final String METADATA = "metadata.";
  private static final Pattern DAY = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

  /** A text field of the form. */
  public record Field(String name, String label) {}

  /** The form gives a new metadata filter as a key and a value. */
  public ListFilters {
    if (query.has("metadataKey")) {
      query = query.with(METADATA + query.get("metadataKey"), query.get("metadataValue"));
    }
    query = query.without("metadataKey", "metadataValue");
  }

  public boolean isFiltered() {
    return !query.without("limit", "cursor").values().isEmpty();
  }

  /** The fields under "More filters", and one for each metadata filter in force. */
  public List<Field> more() {
    return Stream.concat(
            MORE.stream(),
            query.values().keySet().stream()
                .filter(name -> name.startsWith(METADATA))
                .map(name -> new Field(name, name)))
        .toList();
  }

  /** A time zone alone filters nothing. */
  public long moreInUse() {
    return more().stream()
        .filter(field -> query.has(field.name) && !field.name.equals("timeZone"))
        .count();
  }

  /** A day picker, unless the address gave a time of day too. */
  public String inputType(Field field) {
    String value = query.get(field.name);
    return Set.of("from", "to").contains(field.name)
            && (value.isEmpty() || DAY.matcher(value).matches())
        ? "date"
        : "text";
  }

  public boolean isSortedBy(ConversationSort sort) {
    return query.values().getOrDefault("sort", "start").equalsIgnoreCase(sort.label());
  }

  /** The query of the first page in another order. */
  public PageQuery sortedBy(ConversationSort sort) {
    return query
        .without("cursor")
        .with("sort", sort == ConversationSort.START ? null : sort.label());
  }

  /** The query of the first page without the {@link TurnConditions}. */
  public PageQuery withoutTurnConditions() {
    return query.without("cursor").without(TurnConditions.PARAMETERS.toArray(String[]::new));
  }

  public boolean hasTurnConditions() {
    return TurnConditions.PARAMETERS.stream().anyMatch(query::has);
  }

  /** The parameter that a refusal is about, which its message begins with; else empty. */
  public String subjectOf(@Nullable String refusal) {
    return refusal == null
        ? ""
        : known().filter(name -> refusal.startsWith(name + ' ')).findFirst().orElse("");
  }

  /** Whether the parameter's field is under "More filters". */
  public boolean isInMore(String name) {
    return more().stream().anyMatch(field -> field.name.equals(name));
  }

  /** Refuses a field that the page does not have. */
  RawParameters inApiTerms() {
    Set<String> known = known().collect(Collectors.toSet());
    for (String name : query.values().keySet()) {
      if (!known.contains(name)) {
        throw Refusal.invalid(Refusal.quote(name) + " is no filter of this page");
      }
    }
    return query.filled();
  }

  private Stream<String> known() {
    return Streams.concat(
        more().stream().map(Field::name), OTHERS.stream(), TurnConditions.PARAMETERS.stream());
  }
}
