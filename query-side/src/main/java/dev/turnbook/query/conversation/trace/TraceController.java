package dev.turnbook.query.conversation.trace;

import com.google.protobuf.Message;
import dev.turnbook.reader.otlp.OtlpJsonWriter;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.JacksonSerializable;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.jsontype.TypeSerializer;

@RestController
record TraceController(TraceQueries traces) {

  @GetMapping("/traces/{traceId}")
  @Needs(Scope.READ)
  ResponseEntity<StreamedJson> get(Caller caller, @PathVariable String traceId) {
    return ResponseEntity.ok(
        new StreamedJson(Spans.toRequest(traces.get(caller.workspace(), traceId))));
  }

  /** A long trace is far larger as JSON than in memory, so it is written as it is sent. */
  private record StreamedJson(Message request) implements JacksonSerializable {
    @Override
    public void serialize(JsonGenerator json, SerializationContext context) {
      OtlpJsonWriter.write(request, json);
    }

    @Override
    public void serializeWithType(
        JsonGenerator json, SerializationContext context, TypeSerializer type) {
      serialize(json, context);
    }
  }
}
