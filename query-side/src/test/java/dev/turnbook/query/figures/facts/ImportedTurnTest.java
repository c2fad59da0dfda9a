package dev.turnbook.query.figures.facts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class ImportedTurnTest {
  private static final Instant START = Instant.parse("2026-03-01T10:00:00Z");

  @Test
  void anExchangeBeginsWhenTheUserSpeaksAgainAndKeepsTheLastKnownTime() {
    var turns =
        read(
            """
            [{"role": "assistant"}, {"role": "user"}, {"role": "user", "timestamp": "2026-03-01T10:05:00Z"},
             {"role": "assistant", "timestamp": "2026-03-01T10:06:00Z"}, {"role": "user"}]
            """);

    assertThat(turns)
        .map(ImportedTurn::at)
        .containsExactly(START, START.plusSeconds(300), START.plusSeconds(300));
  }

  @Test
  void aResultMarksItsCallAlsoWhereIdsRepeat() {
    var turns =
        read(
            """
            [{"role": "assistant", "parts": [{"type": "tool_call", "id": "1", "name": "find"}]},
             {"role": "tool", "parts": [{"type": "tool_call_response", "id": "1", "response": "Found"}]},
             {"role": "assistant", "parts": [{"type": "tool_call", "id": "1", "name": "pay"}]},
             {"role": "user"},
             {"role": "tool", "parts": [{"type": "tool_call_response", "id": "1", "response": {"error": "Declined"}}]}]
            """);

    assertThat(turns.get(0).toolCalls())
        .extracting(
            ImportedTurn.ToolCall::name,
            ImportedTurn.ToolCall::error,
            ImportedTurn.ToolCall::resultMessage)
        .containsExactly(tuple("find", null, 1), tuple("pay", "Declined", 4));
    assertThat(turns.get(1).toolCalls()).isEmpty();
  }

  private static List<ImportedTurn> read(String messages) {
    return ImportedTurn.allIn(messages.getBytes(UTF_8), START);
  }
}
