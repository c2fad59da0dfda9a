package dev.turnbook.reader.turn;

import static dev.turnbook.reader.story.TestSpan.agent;
import static dev.turnbook.reader.story.TestSpan.model;
import static dev.turnbook.reader.story.TestSpan.span;
import static dev.turnbook.reader.story.TestSpan.tool;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.reader.story.TestSpan;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AgentRunsTest {
  @Test
  void stepsLieUnderSubAgentsAndAgentsCalledAsTools() {
    TestSpan turn =
        named("triage")
            .over(
                model(),
                tool("ask_billing").over(agent().over(model(), named("refunds").over(tool("pay")))),
                named("triage").over(model()));

    assertThat(paths(turn))
        .containsExactly(
            "triage: gpt",
            "triage: ask_billing",
            "triage/ask_billing: gpt",
            "triage/ask_billing/refunds: pay",
            "triage: gpt");
  }

  static Stream<TestSpan> agentsNamedHelper() {
    return Stream.of(
        span("invoke_agent helper").with("gen_ai.operation.name", "invoke_agent"),
        span("run").with("openinference.span.kind", "AGENT").with("agent.name", "helper"),
        span("helper._execute_core").with("openinference.span.kind", "AGENT"),
        span("helper").with("langfuse.observation.type", "agent"),
        span("helper").withJson("mlflow.spanType", "'AGENT'"),
        span("helper.agent")
            .with("traceloop.span.kind", "agent")
            .with("traceloop.entity.name", "helper"),
        span("ai.generateText")
            .with("ai.operationId", "ai.generateText")
            .with("ai.telemetry.functionId", "helper"),
        span("Agent run")
            .with("logfire.msg_template", "Agent run: {name!r}")
            .with("name", "helper"),
        span("agent run").with("pydantic_ai.all_messages", "[]").with("agent_name", "helper"),
        span("run").with("mastra.span.type", "agent_run").with("gen_ai.agent.name", "helper"),
        span("run")
            .with("genkit:metadata:subtype", "agent")
            .with("genkit:type", "action")
            .with("genkit:name", "helper"),
        span("model").with("langsmith.metadata.lc_agent_name", "helper"),
        span("agent")
            .with("openinference.span.kind", "AGENT")
            .withJson("metadata", "{'langgraph_checkpoint_ns':'helper:1|agent:2'}"),
        span("claude_code.tool").with("tool_name", "Task").with("subagent_type", "helper"));
  }

  @ParameterizedTest
  @MethodSource("agentsNamedHelper")
  void eachFrameworksAgentIsFoundByName(TestSpan helper) {
    assertThat(paths(named("main").over(helper.over(model())))).endsWith("main/helper: gpt");
  }

  @Test
  void spansThatNameTheirAgentNeedNoAgentSpan() {
    TestSpan turn =
        span("request")
            .over(model().with("gen_ai.agent.name", "a"), model().with("gen_ai.agent.name", "b"));

    assertThat(paths(turn)).containsExactly("a: gpt", "b: gpt");
  }

  @Test
  void aFrameworksUnnamedSpanBelongsToTheAgentAroundIt() {
    TestSpan node = span("agent").with("openinference.span.kind", "AGENT").over(model());

    assertThat(paths(named("main").over(node))).containsExactly("main: gpt");
  }

  @Test
  void depthIsBoundedAndTheInnermostAgentKeepsItsName() {
    TestSpan turn = model();
    for (int depth = 50; depth > 0; depth--) {
      turn = named(Integer.toString(depth)).over(turn);
    }

    assertThat(paths(turn)).containsExactly("1/2/3/4/5/6/7/50: gpt");
  }

  @Test
  void aSpanInsideSaysWhyATurnFailedWhoseRootDoesNot() {
    TestSpan turn = agent().failing("").over(span("load profile").failing("No such user"));

    assertThat(TraceContents.of(turn.spans(), TraceReader.CURRENT).context().cause())
        .isEqualTo("No such user");
  }

  private static TestSpan named(String name) {
    return agent().with("gen_ai.agent.name", name);
  }

  private static List<String> paths(TestSpan root) {
    TraceContents contents = TraceContents.of(root.spans(), TraceReader.CURRENT);
    return contents.turns().get(0).steps().stream()
        .map(
            step ->
                contents.context().steps().get(step.spanId()).agent().path().stream()
                    .map(AgentRun::name)
                    .collect(Collectors.joining("/", "", ": " + step.name())))
        .toList();
  }
}
