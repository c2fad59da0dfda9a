package dev.turnbook.quality.judges;

import dev.turnbook.quality.evidence.ChatText;
import dev.turnbook.quality.models.ModelChoice;
import dev.turnbook.quality.models.ModelFailure;
import dev.turnbook.quality.models.ModelReply;
import dev.turnbook.quality.models.ModelRequest;
import dev.turnbook.query.conversation.Window;
import dev.turnbook.query.figures.facts.GroupKeys;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.score.Judging;
import dev.turnbook.shared.score.Score;
import java.util.Locale;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** One conversation put to one version of a judge: the request, and the reading of its answer. */
public record Assessment(
    String conversation, long conversationVersion, JudgeVersion version, ChatText chat) {

  public static final String NO_WORDS =
      "The conversation has no words to judge, as when they have expired";

  private static final int MAX_EXPLANATION = 2000;
  private static final JsonNode SCHEMA =
      Json.OWN.readTree(
          """
          {"type": "object", "additionalProperties": false,
           "required": ["evidence", "explanation", "label", "value"],
           "properties": {"evidence": %s, "explanation": {"type": "string"},
             "label": {"type": "string", "enum": ["pass", "fail", "not-applicable"]},
             "value": {"type": "number"}}}"""
              .formatted(ChatText.EVIDENCE_SCHEMA));
  private static final String INSTRUCTIONS =
      """
      You judge one conversation between a user and an AI agent, by this question:

      %s

      %s

      Answer with one JSON object and nothing else. "evidence" lists up to five short quotes that \
      decide the matter, each as {"messageIndex", "quote"}. "explanation" gives your reason in one \
      to three sentences of your own. "label" is "pass", "fail", or "not-applicable" if the question \
      does not apply to this conversation. "value" is a number from 0 for the worst to 1 for the best.""";

  /** Takes a window with every entry of the conversation. */
  public static Assessment of(Window whole, JudgeVersion version) {
    return new Assessment(
        whole.summary().id(),
        whole.summary().version(),
        version,
        ChatText.of(whole, version.definition().maxInputTokens()));
  }

  public boolean hasWords() {
    return !chat.text().isBlank();
  }

  public ModelRequest request() {
    return ModelRequest.forJson(
        version.definition().model(),
        INSTRUCTIONS.formatted(version.definition().question(), ChatText.HOW_TO_READ),
        chat.text(),
        SCHEMA,
        ModelChoice.MAX_OUTPUT_TOKENS);
  }

  /** {@code probability} is the chance with which the conversation was sampled. */
  public Score read(ModelReply reply, Judge judge, double probability) throws ModelFailure {
    JsonNode answer = reply.json();
    String label = answer.path("label").stringValue("").strip().toLowerCase(Locale.ROOT);
    if (!Set.of(Score.PASS, Score.FAIL, Score.NOT_APPLICABLE).contains(label)) {
      throw reply.unusable("has a label other than pass, fail or not-applicable");
    }
    boolean applies = !label.equals(Score.NOT_APPLICABLE);
    double value =
        answer.path("value").isNumber() ? answer.path("value").numberValue().doubleValue() : -1;
    if (applies && (value < 0 || value > 1)) {
      throw reply.unusable("has no value from 0 to 1");
    }
    String explanation = answer.path("explanation").stringValue("").strip();
    return Score.verdict(
        judge.name(),
        applies ? value : null,
        label,
        explanation.isEmpty() ? null : GroupKeys.shortened(explanation, MAX_EXPLANATION),
        conversationVersion,
        chat.check(answer.path("evidence")),
        new Judging(
            judge.id(),
            version.number(),
            version.definition().model(),
            probability,
            chat.shortened().orElse(null)));
  }
}
