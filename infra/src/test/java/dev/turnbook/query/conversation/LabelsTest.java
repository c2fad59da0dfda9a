package dev.turnbook.query.conversation;

import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LabelsTest {
  private final Api api = TestServer.shared().newWorkspace();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      userId       | user.id                           | x
      userId       | customer_id                       | x
      userId       | ai.telemetry.metadata.userId      | x
      agentName    | gen_ai.agent.name                 | x
      agentVersion | metadata                          | {"agent_version":"x"}
      environment  | langfuse.environment              | x
      channel      | langsmith.metadata.channel        | x
      intent       | intent                            | x
      """)
  void aLabelIsShownAndFilters(String field, String key, String value) {
    api.send(aTurn("labelled", "q", "a").with(key, value), aTurn("plain", "q", "a"));

    assertThat(api.read("labelled").path(field).asString()).isEqualTo("x");
    assertThat(api.read("plain").path(field).isNull()).isTrue();
    assertThat(api.listed(field + "=x")).containsExactly("labelled");
  }

  @Test
  void theEarliestTurnIsShownAndAnyTurnMatches() {
    api.send(aTurn("chat", "r", "b").atMinute(1).with("intent", "refund"));
    api.send(
        aTurn("chat", "q", "a")
            .with("intent", "tracking")
            .withResource("deployment.environment.name", "prod"));

    assertThat(api.read("chat").path("intent").asString()).isEqualTo("tracking");
    assertThat(api.listed("intent=refund&environment=prod")).containsExactly("chat");
  }

  @Test
  void everyValueOfALongChatMatches() {
    api.send(
        IntStream.range(0, 120)
            .mapToObj(i -> aTurn("long", "q", "a").atMinute(i).with("intent", "intent" + i))
            .toArray(TestSpan[]::new));
    api.send(
        aTurn("older", "q", "a").atMinute(-1).with("intent", "intent119"),
        aTurn("newer", "q", "a").atMinute(1).with("intent", "intent119"));

    assertThat(api.listed("intent=intent119")).containsExactly("newer", "long", "older");
    assertThat(api.listed("intent=intent119&q=q")).containsExactly("newer", "long", "older");
    assertThat(api.listed("intent=intent0")).containsExactly("long");
    assertThat(api.listed("intent=intent120")).isEmpty();
    assertThat(api.listed("intent=intent119&failed=true")).isEmpty();
    assertThat(List.of("intent119", "intent0", "intent120"))
        .map(value -> api.get("/analytics?intent=" + value).ok().at("/total/conversations").asInt())
        .containsExactly(3, 1, 0);
    assertThat(
            api.get("/export?table=conversations&intent=intent119&asOf=9999-01-01T00:00:00Z")
                .text()
                .lines())
        .hasSize(3);
  }

  @Test
  void theOutermostAgentNamesTheTurnEvenWhenItArrivesLast() {
    TestSpan root = aTurn("chat", "q", "a").with("gen_ai.agent.name", "front desk");
    api.send(root.child("helper").with("session.id", "chat").with("gen_ai.agent.name", "helper"));
    api.send(root);

    assertThat(api.read("chat").path("agentName").asString()).isEqualTo("front desk");
    assertThat(api.listed("agentName=helper")).isEmpty();
  }

  @Test
  void importedMetadataGoesBeforeTraces() {
    api.send(aTurn("chat", "q", "a").with("channel", "api"));
    api.importWith(
        "chat", Map.of("metadata", Map.of("channel", "web", "customer_id", 7)), user("q"));

    assertThat(api.read("chat").path("channel").asString()).isEqualTo("web");
    assertThat(api.listed("userId=7&channel=api")).containsExactly("chat");
  }
}
