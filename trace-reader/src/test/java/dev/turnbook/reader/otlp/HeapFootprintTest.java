package dev.turnbook.reader.otlp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.UnknownFieldSet;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.common.v1.AnyValue;
import io.opentelemetry.proto.common.v1.ArrayValue;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.trace.v1.ResourceSpans;
import io.opentelemetry.proto.trace.v1.ScopeSpans;
import io.opentelemetry.proto.trace.v1.Span;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class HeapFootprintTest {
  private static final int COUNT = 400_000;

  @Test
  void textCountsLittleMoreThanItsBytes() {
    byte[] request =
        request(withValue(AnyValue.newBuilder().setStringValue("word ".repeat(COUNT))));

    assertThat(HeapFootprint.ofTraces(request)).isBetween(4L * request.length, 5L * request.length);
  }

  @Test
  void tinyValuesCountAsTheObjectsThatTheyBecome() {
    var array =
        ArrayValue.newBuilder()
            .addAllValues(Collections.nCopies(COUNT, AnyValue.getDefaultInstance()));
    String json = "[" + "{},".repeat(COUNT) + "{}]";
    var unknown = UnknownFieldSet.newBuilder();
    for (int number = 100; number < 1100; number++) {
      unknown.mergeVarintField(number, 0);
    }

    assertThat(
            List.of(
                HeapFootprint.ofTraces(
                    request(withValue(AnyValue.newBuilder().setArrayValue(array)))),
                HeapFootprint.ofJson(json.getBytes(UTF_8))))
        .allMatch(footprint -> footprint > 64L * COUNT);
    assertThat(HeapFootprint.ofTraces(request(Span.newBuilder().setUnknownFields(unknown.build()))))
        .isGreaterThan(300_000);
  }

  @Test
  void brokenInputIsLeftForTheParserToRefuse() {
    AnyValue.Builder deep = AnyValue.newBuilder();
    for (int i = 0; i < 150; i++) {
      deep = AnyValue.newBuilder().setArrayValue(ArrayValue.newBuilder().addValues(deep));
    }
    byte[] request = request(withValue(deep));
    Random random = new Random(1);
    for (int i = 0; i < 2000; i++) {
      byte[] broken = Arrays.copyOf(request, request.length - i % 2);
      broken[random.nextInt(broken.length)] = (byte) random.nextInt();

      assertThat(HeapFootprint.ofTraces(broken)).isGreaterThan(broken.length);
    }
  }

  private static Span.Builder withValue(AnyValue.Builder value) {
    return Span.newBuilder().addAttributes(KeyValue.newBuilder().setKey("k").setValue(value));
  }

  private static byte[] request(Span.Builder span) {
    return ExportTraceServiceRequest.newBuilder()
        .addResourceSpans(
            ResourceSpans.newBuilder().addScopeSpans(ScopeSpans.newBuilder().addSpans(span)))
        .build()
        .toByteArray();
  }
}
