package dev.turnbook.infra.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.shared.json.Json;
import org.junit.jupiter.api.Test;

class ModelRulesTest {
  @Test
  void anOpenSchemaAndUnmatchedResultsAreRefused() {
    assertThat(
            ModelRules.ofOpenAi(
                Json.OWN.readTree(
                    """
            {"model": "m", "max_tokens": 9, "messages": [{"role": "tool", "tool_call_id": "a", "content": ""}],
             "response_format": {"json_schema": {"name": "n", "strict": true,
               "schema": {"type": "object", "properties": {"a": {"type": "string"}}}}}}""")))
        .containsExactly(
            "The provider wants closed objects in a schema",
            "The provider wants every property to be required",
            "The provider wants a call for each result");
    assertThat(
            ModelRules.ofAnthropic(
                Json.OWN.readTree(
                    """
            {"model": "m", "messages": [{"role": "user", "content": [{"type": "tool_result", "tool_use_id": "a"}]}]}""")))
        .containsExactly(
            "The provider wants max_tokens",
            "The provider wants results that match the calls before");
  }
}
