package dev.turnbook.webapp.list;

import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.webapp.page.PageQuery;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The list's filters, under the API's names, as the page's form and address hold them. */
public record ListFilters(PageQuery query) {
  /** The fields under "More filters", in order. */
  private static final List<Field> MORE =
      List.of(
          new Field("externalId", "Chat id"),
          new Field("from", "From (UTC)"),
          new Field("to", "Before (UTC)"),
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
      Set.of("q", "source", "failed", "differs", "limit", "cursor");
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

  public long moreInUse() {
    return more().stream().filter(field -> query.has(field.name)).count();
  }

  /** A day picker, unless the address gave a time of day too. */
  public String inputType(Field field) {
    String value = query.get(field.name);
    return Set.of("from", "to").contains(field.name)
            && (value.isEmpty() || DAY.matcher(value).matches())
        ? "date"
        : "text";
  }

  /** Refuses a field that the page does not have. A day stands for its first instant. */
  RawParameters inApiTerms() {
    Set<String> known = more().stream().map(Field::name).collect(Collectors.toSet());
    for (String name : query.values().keySet()) {
      if (!known.contains(name) && !OTHERS.contains(name)) {
        throw Refusal.invalid(Refusal.quote(name) + " is no filter of this page");
      }
    }
    PageQuery api = query;
    for (String bound : List.of("from", "to")) {
      if (DAY.matcher(query.get(bound)).matches()) {
        api = api.with(bound, query.get(bound) + "T00:00:00Z");
      }
    }
    return api.filled();
  }
}
