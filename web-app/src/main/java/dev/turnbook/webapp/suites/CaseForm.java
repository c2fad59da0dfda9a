package dev.turnbook.webapp.suites;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.primitives.Doubles;
import dev.turnbook.quality.suites.Assertion;
import dev.turnbook.quality.suites.CaseDefinition;
import dev.turnbook.quality.suites.CaseRequest;
import dev.turnbook.quality.suites.Persona;
import dev.turnbook.quality.suites.TestCase;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Json;
import dev.turnbook.webapp.page.Draft;
import dev.turnbook.webapp.page.PageQuery;
import dev.turnbook.webapp.page.TypedValues;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A case as its form holds it. Messages and assertions are numbered from 1, without gaps.
 *
 * @param fields those that a case has once
 */
public record CaseForm(PageQuery fields, List<String> script, List<Row> rows) {
  /** As {@code kind}, asks for a new case with a persona. */
  public static final String PERSONA = "persona";

  /** As {@code persona}, stands for the one in {@code description}. */
  public static final String OWN_PERSONA = "own";

  private static final List<String> FIELDS =
      List.of("kind", "name", "persona", "description", "goal", "maxTurns", "messages");

  /** Past what a case may have, so that too many are refused and not dropped. */
  private static final int MOST_LINES = 2 * CaseRequest.MAX_MESSAGES;

  private static final Pattern LEADING_FIELD =
      Pattern.compile("^(?:assertions\\[(\\d+)]\\.)?(\\w+)");

  private static final ImmutableMap<String, String> LABELS =
      ImmutableMap.of(
          "name", "Name",
          "script", "Messages",
          "persona", "Description",
          "goal", "Goal",
          "maxTurns", "Most messages",
          "messages", "Messages to send",
          "assertions", "Assertions",
          "turn", "Turn",
          "atLeast", "At least",
          "judge", "Value");

  /** One assertion, as typed. {@code kind} is its field in JSON. */
  public record Row(String kind, String value, String turn, String atLeast) {
    private static final String PASS_MARK = Double.toString(FirstAssertions.PASS_MARK);

    public static final Row EMPTY = new Row(Assertion.Kind.TOOL_CALLED.field(), "", "", PASS_MARK);

    static Row of(Assertion assertion) {
      return new Row(
          assertion.kind().field(),
          asShown(assertion.value()).replace('\n', ' '),
          Objects.toString(assertion.turn(), ""),
          Objects.toString(assertion.atLeast(), PASS_MARK));
    }

    /** The field that the kind hides plays no part. */
    private Map<String, Object> json(String keptValue) {
      Map<String, Object> json = new HashMap<>(Map.of(kind, keptValue));
      if (kind.equals(Assertion.Kind.JUDGE.field())) {
        Double number = Doubles.tryParse(atLeast.strip());
        json.put("atLeast", number != null ? number : atLeast);
      } else if (!turn.isEmpty()) {
        json.put("turn", TypedValues.number(turn));
      }
      return json;
    }
  }

  static CaseForm blank(String kind) {
    return new CaseForm(
        PageQuery.NONE
            .with("kind", kind)
            .with("persona", Persona.PLAIN.label())
            .with("maxTurns", Integer.toString(CaseRequest.USUAL_PERSONA_TURNS)),
        List.of(),
        List.of());
  }

  static CaseForm of(TestCase stored) {
    CaseDefinition definition = stored.definition();
    PageQuery fields =
        PageQuery.NONE
            .with("name", stored.name())
            .with("messages", Objects.toString(definition.messages(), ""));
    String persona = definition.persona();
    if (persona != null) {
      boolean builtIn = Persona.named(persona).isPresent();
      fields =
          fields
              .with("kind", PERSONA)
              .with("persona", builtIn ? persona : OWN_PERSONA)
              .with("description", builtIn ? null : persona)
              .with("goal", definition.goal())
              .with("maxTurns", Objects.toString(definition.maxTurns(), ""));
    }
    return new CaseForm(
        fields,
        requireNonNullElse(definition.script(), List.of()),
        definition.assertions().stream().map(Row::of).toList());
  }

  /** Leaves out empty messages, and assertions that are empty or ticked for removal. */
  static CaseForm typed(PageQuery sent) {
    List<String> script = new ArrayList<>();
    List<Row> rows = new ArrayList<>();
    for (int number = 1; number <= MOST_LINES; number++) {
      if (sent.has("message" + number)) {
        script.add(sent.get("message" + number));
      }
      if (sent.has("value" + number) && !sent.has("remove" + number)) {
        rows.add(
            new Row(
                sent.get("kind" + number),
                sent.get("value" + number),
                sent.get("turn" + number),
                sent.get("atLeast" + number)));
      }
    }
    return new CaseForm(sent.only(FIELDS), script, rows);
  }

  CaseForm with(Draft draft) {
    return new CaseForm(draft.or(fields), script, rows);
  }

  public boolean hasPersona() {
    return fields.get("kind").equals(PERSONA);
  }

  /**
   * Reads it as the API would. A browser changes line ends, so a text that only went through the
   * form is taken from {@code before}.
   */
  CaseRequest request(@Nullable CaseDefinition before) {
    Map<String, Object> json = new HashMap<>();
    if (fields.has("name")) {
      json.put("name", fields.get("name"));
    }
    List<String> texts = before == null ? List.of() : textsOf(before);
    if (before != null && before.conversationId() != null) {
      json.put("conversationId", before.conversationId());
      json.put("version", requireNonNull(before.version()));
      json.put("messages", TypedValues.number(fields.get("messages")));
    } else if (hasPersona()) {
      String persona = fields.get("persona");
      json.put(
          "persona",
          persona.equals(OWN_PERSONA) ? kept(fields.get("description"), texts) : persona);
      json.put("goal", kept(fields.get("goal"), texts));
      json.put("maxTurns", TypedValues.number(fields.get("maxTurns")));
    } else {
      json.put("script", keptScript(texts));
    }
    List<Assertion> asserted = before == null ? List.of() : before.assertions();
    json.put("assertions", rows.stream().map(row -> row.json(keptValue(row, asserted))).toList());
    return CaseRequest.read(Json.OWN.writeValueAsBytes(json));
  }

  /** A refusal begins with its field, whose name may also be a plain word further on. */
  static String explain(Refusal refusal) {
    return LEADING_FIELD.matcher(refusal.detail()).replaceFirst(CaseForm::label) + '.';
  }

  private static String label(MatchResult field) {
    String label = LABELS.get(field.group(2));
    if (field.group(1) == null) {
      return label == null ? field.group() : "“" + label + "”";
    }
    return "“%s” of assertion %d"
        .formatted(requireNonNullElse(label, "Value"), Integer.parseInt(field.group(1)) + 1);
  }

  private static List<String> textsOf(CaseDefinition definition) {
    return definition.script() != null
        ? definition.script()
        : Stream.concat(
                Stream.ofNullable(definition.persona()), Stream.ofNullable(definition.goal()))
            .toList();
  }

  private List<String> keptScript(List<String> before) {
    return Lists.transform(script, CaseForm::asShown)
            .equals(Lists.transform(before, CaseForm::asShown))
        ? before
        : script.stream().map(message -> kept(message, before)).toList();
  }

  private static String kept(String typed, List<String> before) {
    String shown = asShown(typed);
    return before.stream().filter(text -> asShown(text).equals(shown)).findFirst().orElse(shown);
  }

  private static String keptValue(Row row, List<Assertion> before) {
    return before.stream()
        .filter(assertion -> Row.of(assertion).equals(row))
        .map(Assertion::value)
        .findFirst()
        .orElse(row.value);
  }

  /** A text as a browser's field holds it. */
  private static String asShown(String text) {
    return text.replaceAll("\r\n?", "\n").replace('\0', '\uFFFD');
  }
}
