package dev.turnbook.quality.insights;

import com.google.common.base.Ascii;
import dev.turnbook.quality.evidence.ChatText;
import dev.turnbook.quality.issues.Analysis;
import dev.turnbook.quality.models.ModelChoice;
import dev.turnbook.quality.models.ModelFailure;
import dev.turnbook.quality.models.ModelReply;
import dev.turnbook.quality.models.ModelRequest;
import dev.turnbook.shared.identity.Actor;
import dev.turnbook.shared.json.Json;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Some examples of an issue put to a model: the request, and the reading of its answer. */
record CauseQuestion(ModelChoice choice, List<Example> examples) {
  private static final int MAX_TEXT = 2000;
  private static final int MAX_QUOTES = 10;

  private static final JsonNode SCHEMA =
      Json.OWN.readTree(
          """
          {"type": "object", "additionalProperties": false,
           "required": ["evidence", "cause", "quickFix", "lastingFix"],
           "properties": {
             "evidence": {"type": "array", "items": {"type": "object", "additionalProperties": false,
               "required": ["conversation", "messageIndex", "quote"],
               "properties": {"conversation": {"type": "integer"},
                 "messageIndex": {"type": "integer"}, "quote": {"type": "string"}}}},
             "cause": {"type": "string"}, "quickFix": {"type": "string"},
             "lastingFix": {"type": "string"}}}""");

  private static final String INSTRUCTIONS =
      """
      You find out why a problem recurs in conversations between users and an AI agent. You get \
      a few conversations that have it. Each begins with a line that gives its number as \
      "conversation", the "problem", and a "detail" of it. That line is a record too.

      %s

      Answer with one JSON object and nothing else. "evidence" lists up to six short quotes that \
      show the cause, each as {"conversation", "messageIndex", "quote"}. "cause" says why it \
      happens, and says so where the conversations do not show that. "quickFix" is what the \
      agent's developers can do today, and "lastingFix" what removes the cause. Write each of the \
      three in up to four plain sentences, without Markdown, and without any person's name or data."""
          .formatted(ChatText.HOW_TO_READ);

  /** One conversation, with the title of its cause and what was found in it. */
  record Example(String conversationId, String problem, String detail, ChatText chat) {}

  private record Heading(int conversation, String problem, String detail) {}

  ModelRequest request() {
    StringJoiner text = new StringJoiner("\n\n");
    for (int i = 0; i < examples.size(); i++) {
      Example example = examples.get(i);
      text.add(
          Json.OWN.writeValueAsString(new Heading(i + 1, example.problem, example.detail))
              + '\n'
              + example.chat.text());
    }
    return choice.forJson(INSTRUCTIONS, text.toString(), SCHEMA);
  }

  Analysis read(ModelReply reply, UnaryOperator<String> mask, Actor asker, Instant askedAt)
      throws ModelFailure {
    JsonNode answer = reply.json();
    List<String> texts = new ArrayList<>();
    for (String field : List.of("cause", "quickFix", "lastingFix")) {
      String text = answer.path(field).stringValue("").strip();
      if (text.isEmpty()) {
        throw reply.unusable("has no " + field);
      }
      texts.add(Ascii.truncate(mask.apply(text), MAX_TEXT, "…"));
    }
    return new Analysis(
        texts.get(0),
        texts.get(1),
        texts.get(2),
        answer
            .path("evidence")
            .valueStream()
            .limit(MAX_QUOTES)
            .flatMap(claimed -> check(claimed).stream())
            .distinct()
            .toList(),
        examples.stream().map(Example::conversationId).toList(),
        choice.model(),
        asker.name(),
        asker.keyId(),
        askedAt);
  }

  /** A model may miscount conversations, so the one that it names is only searched first. */
  private Optional<Analysis.Quote> check(JsonNode claimed) {
    int named = claimed.path("conversation").intValue(0) - 1;
    return IntStream.range(0, examples.size())
        .boxed()
        .sorted(Comparator.comparing(index -> index != named))
        .map(examples::get)
        .flatMap(
            example ->
                example
                    .chat
                    .find(
                        claimed.path("quote").stringValue(""),
                        claimed.path("messageIndex").intValue(-1))
                    .stream()
                    .map(
                        found ->
                            new Analysis.Quote(
                                example.conversationId,
                                found.messageIndex(),
                                found.quote(),
                                found.traceId(),
                                found.spanId())))
        .findFirst();
  }
}
