package dev.turnbook.infra.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.query.projection.TraceProperties;
import dev.turnbook.reader.export.Exports;
import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.shared.failure.Refusal;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Request bodies in either encoding. The first byte picks the encoding and the signal. */
final class OtlpTarget implements Target {
  private static final int JSON = 1;
  private static final int LOGS = 2;

  @Override
  public List<byte[]> seeds() {
    List<byte[]> seeds = new ArrayList<>();
    for (Path file : Seeds.recorded("(02|logs-1)\\..*")) {
      byte[] body = Seeds.bytes(file);
      int kind =
          (Seeds.encoding(file) == OtlpEncoding.JSON ? JSON : 0)
              | (file.getFileName().toString().startsWith("logs") ? LOGS : 0);
      if (body.length < 8000) {
        seeds.add(ByteBuffer.allocate(1 + body.length).put((byte) kind).put(body).array());
      }
    }
    return seeds;
  }

  @Override
  public void check(byte[] input) {
    if (input.length == 0) {
      return;
    }
    OtlpEncoding encoding = (input[0] & JSON) == 0 ? OtlpEncoding.PROTOBUF : OtlpEncoding.JSON;
    byte[] body = Arrays.copyOfRange(input, 1, input.length);
    List<ReceivedSpan> spans =
        (input[0] & LOGS) == 0
            ? Exports.spans(encoding, body)
            : Exports.logCarriers(encoding, body);
    byte[] json = OtlpEncoding.JSON.write(Spans.toRequest(spans));
    try {
      var again = OtlpEncoding.JSON.read(json, ExportTraceServiceRequest.newBuilder()).build();
      assertThat(new String(OtlpEncoding.JSON.write(again), UTF_8))
          .isEqualTo(new String(json, UTF_8));
    } catch (Refusal refusal) {
      // Protobuf takes ids of any length, and nests deeper in as many levels.
      assertThat(encoding).as(refusal.detail()).isEqualTo(OtlpEncoding.PROTOBUF);
    }
    TraceProperties.check(spans);
  }
}
