package dev.turnbook.reader.turn;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.turnbook.reader.shape.JsonText;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.reader.story.Script;
import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.message.Part;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.common.v1.AnyValue;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.trace.v1.Span;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Real spans with damaged attributes still give turns that can be stored and imported. */
class MangledRecordingsTest {
  private static final List<String> JUNK =
      List.of(
          "''",
          "null",
          "true",
          "-1",
          "1e400",
          "99999999999999999999",
          "[]",
          "{}",
          "[[1]]",
          "[null]",
          "{'role':[]}",
          "{'type':7}",
          "{'type':'image'}",
          "'data:;base64,'",
          "'[{'",
          "[".repeat(150) + "]".repeat(150),
          "{'input':".repeat(150) + "1" + "}".repeat(150));

  @ParameterizedTest
  @MethodSource("dev.turnbook.reader.turn.Recordings#folders")
  void noDamageThrows(Path folder) throws IOException {
    ExportTraceServiceRequest recorded = Recordings.read(folder);
    Random dice = new Random(folder.getFileName().toString().hashCode());
    for (int round = 0; round < 12; round++) {
      var request = recorded.toBuilder();
      for (var resource : request.getResourceSpansBuilderList()) {
        for (var scope : resource.getScopeSpansBuilderList()) {
          scope.getSpansBuilderList().forEach(span -> mangle(span, dice));
        }
      }
      Stream<Turn> parts =
          Spans.byTrace(Spans.of(request.build())).values().stream()
              .flatMap(trace -> Reading.turnsOf(Spans.distinct(trace)).stream());
      Reading.joined(parts).forEach(MangledRecordingsTest::isImportable);
    }
  }

  private static void isImportable(Turn turn) {
    assertThat(turn.usage().inputTokens()).isNotNegative();
    for (Message message : Turns.messages(turn)) {
      assertThat(message.parts()).isNotEmpty();
      for (Part part : message.parts()) {
        if (part instanceof Part.ToolCall call) {
          assertThat(List.of(call.id(), call.name())).noneMatch(String::isBlank);
        }
      }
    }
  }

  private static void mangle(Span.Builder span, Random dice) {
    for (KeyValue.Builder pair : span.getAttributesBuilderList()) {
      String text = pair.getValue().getStringValue();
      JsonNode json = JsonText.decode(text).value();
      AnyValue.Builder value = pair.getValueBuilder();
      switch (dice.nextInt(json.isContainer() ? 10 : 40)) {
        case 0 -> value.setStringValue(text.substring(0, dice.nextInt(text.length() + 1)));
        case 1 ->
            value.setStringValue(dice.nextBoolean() ? junk(dice).toString() : "[".repeat(999));
        case 2 -> value.mergeFrom(ofAnotherType(dice));
        case 3 -> pair.setKey(pair.getKey().replaceAll("\\d+", "9".repeat(1 + dice.nextInt(30))));
        case 4 -> pair.setKey(pair.getKey() + ".0".repeat(dice.nextInt(500)));
        case 5, 6, 7 -> value.setStringValue(mangle(json, dice).toString());
        default -> {}
      }
    }
  }

  private static JsonNode mangle(JsonNode value, Random dice) {
    if (dice.nextInt(12) == 0) {
      return junk(dice);
    }
    if (value instanceof ObjectNode object) {
      object.properties().forEach(entry -> entry.setValue(mangle(entry.getValue(), dice)));
    } else if (value instanceof ArrayNode array) {
      for (int i = 0; i < array.size(); i++) {
        array.set(i, mangle(array.get(i), dice));
      }
    }
    return value;
  }

  private static AnyValue ofAnotherType(Random dice) {
    AnyValue.Builder value = AnyValue.newBuilder();
    switch (dice.nextInt(5)) {
      case 0 -> value.setIntValue(dice.nextLong());
      case 1 -> value.setDoubleValue(Double.NaN);
      case 2 -> value.setBytesValue(ByteString.copyFromUtf8("{\""));
      case 3 -> value.getArrayValueBuilder().addValuesBuilder().setBoolValue(true);
      default -> value.getKvlistValueBuilder().addValuesBuilder().setKey("role");
    }
    return value.build();
  }

  private static JsonNode junk(Random dice) {
    return Script.json(JUNK.get(dice.nextInt(JUNK.size())));
  }
}
