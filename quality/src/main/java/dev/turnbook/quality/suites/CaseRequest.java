package dev.turnbook.quality.suites;

import com.google.common.collect.ImmutableMap;
import dev.turnbook.command.http.body.JsonBody;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.ExternalIds;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A case as a request or a file gives it, checked for its form. */
public record CaseRequest(@Nullable String name, CaseDefinition definition) {
  public static final int MAX_MESSAGES = 200;
  public static final int MAX_PERSONA_TURNS = 30;
  public static final int USUAL_PERSONA_TURNS = 8;

  static final String[] FIELDS = {
    "name",
    "conversationId",
    "version",
    "messages",
    "script",
    "persona",
    "goal",
    "maxTurns",
    "assertions"
  };

  private static final int MAX_SCRIPT_CHARS = 200_000;
  private static final int MAX_DESCRIPTION = 4000;
  private static final int MAX_ASSERTIONS = 50;
  private static final int MAX_JUDGES = 5;

  /** The field that names each kind of case, with the other fields of that kind. */
  private static final ImmutableMap<String, List<String>> KINDS =
      ImmutableMap.of(
          "conversationId", List.of("version", "messages"),
          "script", List.of(),
          "persona", List.of("goal", "maxTurns"));

  public static CaseRequest read(byte[] json) {
    return read(JsonBody.parse(json, FIELDS));
  }

  static CaseRequest read(JsonBody body) {
    if (KINDS.keySet().stream().filter(body::has).count() != 1) {
      throw Refusal.invalid(
          body.subject() + " needs exactly one of conversationId, script and persona");
    }
    KINDS.forEach(
        (kind, fields) -> {
          for (String field : fields) {
            if (body.has(field) && !body.has(kind)) {
              throw Refusal.invalid("%s goes only with %s".formatted(body.name(field), kind));
            }
          }
        });
    CaseDefinition said =
        body.has("script")
            ? script(body)
            : body.has("persona") ? persona(body) : conversation(body);
    return new CaseRequest(
        body.has("name") ? Names.read(body, "name") : null, said.asserting(assertions(body)));
  }

  private static CaseDefinition conversation(JsonBody body) {
    return CaseDefinition.ofConversation(
        body.text("conversationId", ExternalIds.MAX_LENGTH),
        body.has("version") ? Long.valueOf(body.integer("version", 1, Integer.MAX_VALUE)) : null,
        body.has("messages") ? body.integer("messages", 1, MAX_MESSAGES) : null);
  }

  private static CaseDefinition script(JsonBody body) {
    List<String> script = body.texts("script");
    if (script.isEmpty()
        || script.size() > MAX_MESSAGES
        || script.stream().anyMatch(String::isBlank)) {
      throw Refusal.invalid(
          "%s must have 1 to %d messages, and no empty one"
              .formatted(body.name("script"), MAX_MESSAGES));
    }
    if (script.stream().mapToLong(String::length).sum() > MAX_SCRIPT_CHARS) {
      throw Refusal.invalid(
          "%s must have at most %d characters in all"
              .formatted(body.name("script"), MAX_SCRIPT_CHARS));
    }
    return CaseDefinition.ofScript(script);
  }

  private static CaseDefinition persona(JsonBody body) {
    String persona = body.text("persona", MAX_DESCRIPTION).strip();
    Optional<Persona> builtIn = Persona.named(persona);
    // One Latin word is a mistyped name rather than a description.
    if (builtIn.isEmpty() && persona.matches("[\\w-]+")) {
      throw RawParameters.refusal(
          body.name("persona"),
          "a description, or one of "
              + Stream.of(Persona.values()).map(Persona::label).collect(Collectors.joining(", ")),
          persona);
    }
    return CaseDefinition.ofPersona(
        builtIn.map(Persona::label).orElse(persona),
        body.text("goal", MAX_DESCRIPTION).strip(),
        body.has("maxTurns")
            ? body.integer("maxTurns", 1, MAX_PERSONA_TURNS)
            : USUAL_PERSONA_TURNS);
  }

  private static List<Assertion> assertions(JsonBody body) {
    List<Assertion> assertions =
        body.objects("assertions", Assertion.FIELDS).stream().map(Assertion::read).toList();
    if (assertions.size() > MAX_ASSERTIONS
        || assertions.stream().filter(each -> each.kind() == Assertion.Kind.JUDGE).count()
            > MAX_JUDGES) {
      throw Refusal.invalid(
          "%s may hold %d, of which %d may name a judge"
              .formatted(body.name("assertions"), MAX_ASSERTIONS, MAX_JUDGES));
    }
    return assertions;
  }
}
