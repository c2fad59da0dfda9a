package dev.turnbook.reader.turn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.reader.shape.ModelMessage;
import dev.turnbook.reader.shape.ModelPrompt;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Reads the model calls of real SDKs as messages. */
class RecordedPromptsTest {
  @ParameterizedTest
  @MethodSource("recordingsWithRoles")
  void everyInputAndOutputThatWasSentReadsAsMessages(Path folder) throws IOException {

    for (List<ReceivedSpan> trace : Spans.byTrace(Spans.of(Recordings.read(folder))).values()) {
      TraceContents contents = TraceContents.of(Spans.distinct(trace), TraceReader.CURRENT);
      contents.turns().stream()
          .flatMap(turn -> Reading.steps(turn, Step.Kind.LLM).stream())
          .forEach(call -> check(call, contents.context().steps().get(call.spanId())));
    }
  }

  /** Spring AI's filter records a list of bare texts. */
  static Stream<Named<Path>> recordingsWithRoles() throws IOException, URISyntaxException {
    return Recordings.folders().filter(folder -> !folder.getName().equals("spring-ai-2-filter"));
  }

  private static void check(Step call, StepContext context) {
    if (!call.input().isNull()) {
      assertThat(ModelPrompt.read(call.input(), context.instructions(), context.tools()))
          .as("%s", call.input())
          .isNotNull();
    }
    boolean isOnlyUsage = call.output().has("usageMetadata") && !call.output().has("content");
    if (!call.output().isNull() && !isOnlyUsage) {
      assertThat(ModelMessage.ofOutput(call.output())).as("%s", call.output()).isNotEmpty();
    }
  }
}
