package dev.turnbook.reader.otlp;

import static dev.turnbook.reader.story.Script.quoted;
import static dev.turnbook.reader.story.TestSpan.span;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.shared.failure.Refusal;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class OtlpEncodingTest {
  private static ExportTraceServiceRequest read(OtlpEncoding encoding, byte[] body) {
    return encoding.read(body, ExportTraceServiceRequest.newBuilder()).build();
  }

  private static ExportTraceServiceRequest readJson(String body) {
    return read(OtlpEncoding.JSON, quoted(body).getBytes(UTF_8));
  }

  private static ReceivedSpan spanWith(String fields) {
    return Spans.of(readJson("{'resourceSpans':[{'scopeSpans':[{'spans':[{" + fields + "}]}]}]}"))
        .get(0);
  }

  private static byte[] nested(OtlpEncoding encoding, int levels) {
    Object value = "core";
    for (int level = 0; level < levels; level++) {
      value = List.of(value);
    }
    return encoding.write(Spans.toRequest(span("s").with("deep", value).spans()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a41f09c2d7e3b8ff", "A41F09C2D7E3B8FF", "pB8JwtfjuP8=", "pB8JwtfjuP8"})
  void idsAreHexOrBase64(String id) {
    assertThat(spanWith("'spanId':'" + id + "'").id()).isEqualTo("a41f09c2d7e3b8ff");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "''",
        "'abcd'",
        "'0000000000000000'",
        "'zzzzzzzzzzzzzzzz'",
        "'?'",
        "7",
        "{'a':[]}",
        "null"
      })
  void aBadIdCostsOnlyItsSpan(String id) {
    String trace = "'traceId':'" + "ab".repeat(16) + "',";
    assertThat(spanWith(trace + "'spanId':'a41f09c2d7e3b8ff'").hasValidIds()).isTrue();
    ReceivedSpan span = spanWith(trace + "'spanId':" + id + ",'name':'kept'");
    assertThat(span.hasValidIds()).isFalse();
    assertThat(span.name()).isEqualTo("kept");
  }

  @ParameterizedTest
  @CsvSource(
      value = {"3|3", "'SPAN_KIND_CLIENT'|3", "99|99"},
      delimiter = '|',
      quoteCharacter = '"')
  void enumsAreNumbersOrNames(String kind, int number) {
    assertThat(spanWith("'kind':" + kind).otlp().getKindValue()).isEqualTo(number);
  }

  @Test
  void longIntegersKeepEveryDigit() {
    ReceivedSpan span =
        spanWith(
            "'startTimeUnixNano':1798622102400000001,'endTimeUnixNano':'18446744073709551615',"
                + "'attributes':[{'key':'n','value':{'intValue':-9007199254740993}}]");
    assertThat(span.otlp().getStartTimeUnixNano()).isEqualTo(1798622102400000001L);
    assertThat(Long.toUnsignedString(span.otlp().getEndTimeUnixNano()))
        .isEqualTo("18446744073709551615");
    assertThat(span.attributes().get("n").getIntValue()).isEqualTo(-9007199254740993L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"18446744073709551616", "1.5", "1e999999999", "'soon'", "[]"})
  void aRefusalNamesThePlaceOfABadInteger(String time) {
    assertThatThrownBy(() -> spanWith("'endTimeUnixNano':" + time))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("/spans/0/endTimeUnixNano");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "not json",
        "[1]",
        "{'resourceSpans':3}",
        "{'resourceSpans':[",
        "{'resourceLogs':[{}]}",
        "{} {}"
      })
  void whatIsNoTraceRequestIsRefused(String body) {
    assertThatThrownBy(() -> readJson(body)).isInstanceOf(Refusal.class);
  }

  @Test
  void emptyRequestsAndUnknownFieldsAreFine() {
    assertThat(Spans.of(readJson("{}"))).isEmpty();
    assertThat(Spans.of(read(OtlpEncoding.PROTOBUF, new byte[0]))).isEmpty();
    assertThat(spanWith("'future':{'a':[1]},'name':'kept'").name()).isEqualTo("kept");
  }

  @Test
  void halfASurrogatePairBecomesAReplacementCharacter() {
    assertThat(spanWith("'name':'🧦 \\ud83e'").name()).isEqualTo("🧦 \ufffd");
  }

  @Test
  void textCutInMidCharacterDoesNotCostTheBatch() {
    byte[] whole = Spans.toRequest(span("s").with("text", "cut#").spans()).toByteArray();
    byte[] cut = new String(whole, ISO_8859_1).replace("cut#", "cut\u00c3").getBytes(ISO_8859_1);
    assertThat(read(OtlpEncoding.PROTOBUF, cut))
        .isEqualTo(Spans.toRequest(span("s").with("text", "cut\ufffd").spans()));
  }

  @Test
  void brokenProtobufIsRefused() {
    assertThatThrownBy(() -> read(OtlpEncoding.PROTOBUF, new byte[] {10, -1, -1}))
        .isInstanceOf(Refusal.class);
  }

  @ParameterizedTest
  @EnumSource
  void nestingHasALimit(OtlpEncoding encoding) {
    assertThat(Spans.ofStored(read(encoding, nested(encoding, 60)).toByteArray())).hasSize(1);
    assertThatThrownBy(() -> read(encoding, nested(encoding, 110)))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("200");
  }

  @ParameterizedTest
  @EnumSource
  void whatIsWrittenReadsBack(OtlpEncoding encoding) {
    var request =
        Spans.toRequest(
            span("größe 🧦")
                .during(-1, 0)
                .failing("down")
                .withResource("service.name", "shop")
                .with(
                    "values",
                    List.of(
                        Long.MIN_VALUE,
                        0.1,
                        Double.NaN,
                        true,
                        "",
                        ByteString.copyFromUtf8("?>"),
                        Map.of("a", 0)))
                .withEvent("event", Map.of("n", 1))
                .edited(span -> span.setFlags(-1).setKindValue(99))
                .over(span("child"))
                .spans());
    assertThat(read(encoding, encoding.write(request))).isEqualTo(request);
  }

  @Test
  void jsonIsWrittenWithHexIdsAndLongsAsStrings() {
    byte[] written =
        OtlpEncoding.JSON.write(span("s").during(5, 6).failing("").spans().get(0).otlp());
    assertThat(new String(written, UTF_8))
        .contains(
            quoted("'spanId':'0000000000000001'"),
            quoted("'startTimeUnixNano':'5'"),
            quoted("'code':2"));
  }

  @Test
  void aContentTypesParametersPlayNoPart() {
    assertThat(OtlpEncoding.of("Application/JSON; charset=utf-8")).contains(OtlpEncoding.JSON);
    assertThat(OtlpEncoding.of("text/plain")).isEmpty();
    assertThat(OtlpEncoding.of(null)).isEmpty();
  }
}
